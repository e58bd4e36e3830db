#include "hosts/glsl/diagnostics.h"

#include <algorithm>
#include <charconv>

#include "base/strings.h"

namespace retrofx::hosts {
namespace {

constexpr std::string_view kOpeners = "([{";
constexpr std::string_view kClosers = ")]}";

struct Diagnostic {
    int line = 0;  ///< The line in the source map's text.
    std::string_view text;
    std::string_view next_line;  ///< The linker names a function there.
};

/// Parses the log's first error, such as "ERROR: 0:7: 'nowhere' : undeclared identifier".
Diagnostic first_in(std::string_view log) {
    const auto skip = [&](std::string_view start) {
        const bool is_there = log.starts_with(start);
        if (is_there) log.remove_prefix(start.size());
        return is_there;
    };
    if (const std::size_t first = log.find("ERROR: "); first != std::string_view::npos) {
        log.remove_prefix(first);
    }
    Diagnostic diagnostic;
    if (skip("ERROR: ") && skip("0:")) {
        log.remove_prefix(std::from_chars(log.begin(), log.end(), diagnostic.line).ptr -
                          log.begin());
        skip(": ");
        skip("'' : ");
    }
    const std::vector<std::string_view> lines = split(log, '\n');
    if (!lines.empty()) diagnostic.text = trim(lines[0]);
    if (lines.size() > 1) diagnostic.next_line = trim(lines[1]);
    return diagnostic;
}

/// The author's tokens, without directives. Line numbers refer to the source map's text.
Tokens authors_code(const std::string& text, const SourceMap& source_map) {
    Tokens code;
    bool is_directive = false;
    for (Token& token : tokens_of(text + "\n/**/", {nullptr, 1})) {  // Ends any open comment.
        if (token.starts_line) is_directive = token == "#";
        if (!is_directive && source_map.origin_of(token.location.line).line > 0) {
            code.push_back(std::move(token));
        }
    }
    return code;
}

/// Returns the innermost unclosed bracket. Null if there is none, or a stray closer comes first.
const Token* unclosed_bracket(const Tokens& code) {
    std::vector<const Token*> open;
    for (const Token& token : code) {
        if (token.kind != Token::Kind::Mark) continue;
        if (kOpeners.find(token.text) != std::string_view::npos) open.push_back(&token);
        const std::size_t kind = kClosers.find(token.text);
        if (kind == std::string_view::npos) continue;
        const auto is_partner = [&](const Token* each) {
            return *each == kOpeners.substr(kind, 1);
        };
        if (std::ranges::none_of(open, is_partner)) return nullptr;
        if (!is_partner(open.back())) return open.back();
        open.pop_back();
    }
    return open.empty() ? nullptr : open.back();
}

json::Location first_mention(std::string_view function, const SourceMap& source_map) {
    const Tokens code = authors_code(source_map.text(), source_map);
    const auto found = std::ranges::adjacent_find(
        code, [&](const Token& a, const Token& b) { return a == function && b == "("; });
    return source_map.origin_of(found != code.end() ? found->location.line : 0);
}

}  // namespace

void fail_to_parse(std::string_view log, const SourceMap& source_map, const std::string& expanded) {
    const Diagnostic diagnostic = first_in(log);
    const json::Location place = source_map.origin_of(diagnostic.line);
    const auto says = [&](std::string_view words) {
        return diagnostic.text.find(words) != std::string_view::npos;
    };
    const bool may_be_unclosed = place.line == 0 || says("syntax error") || says("nested scope") ||
                                 says("End of input in macro");
    if (!may_be_unclosed) place.fail(diagnostic.text);

    // The parser reports unclosed brackets far too late, often inside the host's code.
    const Tokens code = authors_code(expanded, source_map);
    if (const Token* bracket = unclosed_bracket(code)) {
        source_map.origin_of(bracket->location.line)
            .fail("this " + quote(bracket->text) + " is never closed");
    }
    if (place.line == 0 && !code.empty() && code.back() != ";" && code.back() != "}") {
        source_map.origin_of(code.back().location.line).fail("the code ends here, unfinished");
    }
    place.fail(diagnostic.text);
}

void fail_to_link(std::string_view log, const SourceMap& source_map) {
    const Diagnostic diagnostic = first_in(log);
    if (!diagnostic.text.ends_with(':'))
        source_map.origin_of(diagnostic.line).fail(diagnostic.text);

    const std::string_view function =
        diagnostic.next_line.substr(0, diagnostic.next_line.find('('));
    const json::Location place = first_mention(function, source_map);
    if (diagnostic.text.ends_with("Recursion detected:")) {
        place.fail(quote(function) +
                   " calls itself, directly or indirectly, and a shader cannot recurse");
    }
    if (diagnostic.text.ends_with("(body) found:")) {
        place.fail(quote(function) + " is not defined for the arguments that it is called with");
    }
    place.fail(std::string(diagnostic.text) + ' ' + std::string(diagnostic.next_line));
}

std::string in_authors_words(std::string message, std::initializer_list<Renaming> renamings) {
    for (const auto& [ours, theirs] : renamings) {
        for (auto at = message.find(ours); at != std::string::npos; at = message.find(ours, at)) {
            message.replace(at, ours.size(), theirs);
        }
    }
    return message;
}

}  // namespace retrofx::hosts
