#include "hosts/godot/language/preprocessor.h"

#include <algorithm>

#include "base/limits.h"
#include "hosts/godot/language/constants.h"
#include "hosts/godot/language/macros.h"

namespace retrofx::hosts::godot {
namespace {

constexpr std::string_view kPredefined[] = {"RENDERER_COMPATIBILITY 0", "RENDERER_MOBILE 1",
                                            "RENDERER_FORWARD_PLUS 2", "CURRENT_RENDERER 2"};

/// An #if that is still open.
struct Condition {
    json::Location location;
    bool is_on = false;
    bool is_settled = false;  ///< No later branch can be taken.
};

bool is_directive(const Token& token) {
    return token.starts_line && token == "#";
}

class Preprocessor {
public:
    Preprocessor(Project& project, const json::Location& start) : project_(project) {
        for (const std::string_view each : kPredefined) {
            macros_.define({tokens_of(each, start), start});
        }
    }

    void read(const SourceFile& file) {
        const Tokens tokens = tokens_of(file.text, file.start);
        std::vector<Condition> conditions;
        open_.push_back(absolute(file.path).lexically_normal());
        for (auto at = tokens.begin(); at != tokens.end();) {
            const bool is_on = conditions.empty() || conditions.back().is_on;
            const auto end = is_directive(*at)
                                 ? std::ranges::find_if(at + 1, tokens.end(), &Token::starts_line)
                                 : std::find_if(at, tokens.end(), is_directive);
            if (is_directive(*at)) {
                result_.has_directives = true;
                const Cursor line({at + 1, end}, at->location);
                if (!branch(line, conditions, is_on) && is_on) run_directive(line, file);
            } else if (is_on) {
                std::ranges::move(macros_.expanded({at, end}), std::back_inserter(result_.tokens));
            }
            at = end;
        }
        if (!conditions.empty()) conditions.back().location.fail("this #if has no #endif");
        open_.pop_back();
    }

    Preprocessed take() { return std::move(result_); }

private:
    /// Handles a conditional directive. Returns false for any other directive.
    bool branch(Cursor line, std::vector<Condition>& conditions, bool is_on) {
        const Token word = line.peek();
        if (is_one_of(word.text, {"if", "ifdef", "ifndef"})) {
            conditions.push_back({.location = word.location, .is_settled = !is_on});
        } else if (!is_one_of(word.text, {"elif", "else", "endif"})) {
            return false;
        }
        if (conditions.empty()) word.location.fail("this #" + word.text + " has no #if");

        line.take();
        if (word == "endif") {
            conditions.pop_back();
        } else {
            Condition& condition = conditions.back();
            condition.is_on = !condition.is_settled && holds(word, line);
            condition.is_settled |= condition.is_on;
        }
        return true;
    }

    bool holds(const Token& word, Cursor& line) {
        if (word == "else") return true;
        if (word == "ifdef") return macros_.has(line.take_name().text);
        if (word == "ifndef") return !macros_.has(line.take_name().text);

        Tokens test;
        while (!line.is_done()) {
            test.push_back(line.take());
            if (test.back() != "defined") continue;
            const bool is_bracketed = line.take_if("(");
            test.back().text = macros_.has(line.take_name().text) ? "true" : "false";
            if (is_bracketed) line.expect(")");
        }
        test = macros_.expanded(test);
        for (Token& token : test) {
            if (token.kind == Token::Kind::Word && token != "true") token.text = "false";
        }
        return Constants().evaluate(test, word.location).numbers[0] != 0;
    }

    void run_directive(Cursor line, const SourceFile& file) {
        const Token& word = line.take_name();
        if (word == "define") {
            macros_.define(line);
        } else if (word == "undef") {
            macros_.forget(line.take_name().text);
        } else if (word == "include") {
            if (line.peek().kind != Token::Kind::Text) line.fail_expecting("a path in quotes");
            include(line.take(), file);
        } else if (word == "error") {
            std::string message = "#error";
            for (const Token& token : line.rest()) {
                message += (token.follows_space ? " " : "") + token.text;
            }
            word.location.fail(message);
        } else if (word != "pragma") {
            word.location.fail("unknown directive " + quote("#" + word.text));
        }
    }

    void include(const Token& quoted, const SourceFile& from) {
        const std::string name = quoted.text.substr(1, quoted.text.size() - 2);
        const std::filesystem::path path = project_.require(name, from.path, quoted.location);
        if (std::ranges::find(open_, absolute(path).lexically_normal()) != open_.end()) {
            quoted.location.fail(quote(name) + " includes itself");
        }
        if (!included_.insert(path).second) return;
        if (open_.size() > limits::kShaderIncludeDepth) {
            quoted.location.fail("includes nest too deeply");
        }
        read(Files::read(path, quoted.location));
    }

    Project& project_;
    Macros macros_;
    std::vector<std::filesystem::path> open_;
    std::set<std::filesystem::path> included_;
    Preprocessed result_;
};

}  // namespace

Preprocessed preprocess(const SourceFile& file, Project& project) {
    Preprocessor preprocessor(project, file.start);
    preprocessor.read(file);
    return preprocessor.take();
}

}  // namespace retrofx::hosts::godot
