#include "hosts/godot/language/macros.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/limits.h"

namespace retrofx::hosts::godot {
namespace {

/// The overhead that each token adds to its text when counted against the size limit.
constexpr std::size_t kTokenBytes = 4;

void append(Tokens& tokens, TokenSpan more, bool is_pasted) {
    if (is_pasted && !tokens.empty() && !more.empty()) {
        tokens.back().text += more.front().text;
        more = more.subspan(1);
    }
    tokens.insert(tokens.end(), more.begin(), more.end());
}

}  // namespace

void Macros::define(Cursor line) {
    const Token& name = line.take_name();
    Macro macro{.takes_arguments = line.peek() == "(" && !line.peek().follows_space};
    if (macro.takes_arguments) {
        for (const TokenSpan parameter : arguments_of(line.take_bracketed())) {
            macro.parameters.push_back(Cursor(parameter, name.location).take_name().text);
        }
    }
    macro.body.assign(line.rest().begin(), line.rest().end());
    macros_[name.text] = std::move(macro);
}

void Macros::charge(TokenSpan tokens, const Token& at) {
    for (const Token& token : tokens) bytes_ += kTokenBytes + token.text.size();
    if (bytes_ > limits::kShaderBytes) {
        at.location.fail(
            fmt::format("with its macros, the shader is larger than the limit of {} MiB",
                        limits::kShaderBytes >> 20U));
    }
}

Tokens Macros::replacement(const Token& name, const Macro& macro, Cursor& after) {
    std::vector<TokenSpan> arguments;
    if (macro.takes_arguments) arguments = arguments_of(after.take_bracketed());
    if (arguments.empty() && macro.parameters.size() == 1) arguments.emplace_back();
    if (arguments.size() != macro.parameters.size()) {
        name.location.fail(fmt::format("the macro {} is given {} arguments, but takes {}",
                                       quote(name.text), arguments.size(),
                                       macro.parameters.size()));
    }

    Tokens result;
    bool is_pasted = false;
    for (Cursor body(macro.body, name.location); !body.is_done();) {
        const Token& token = body.take();
        Tokens piece{token};
        const auto parameter = std::ranges::find(macro.parameters, token.text);
        if (parameter != macro.parameters.end()) {
            const TokenSpan given = arguments[parameter - macro.parameters.begin()];
            piece = is_pasted || body.peek() == "##" ? Tokens(given.begin(), given.end())
                                                     : expanded(given);
        }
        charge({&token, 1}, name);
        charge(piece, name);
        append(result, piece, is_pasted);
        is_pasted = body.take_if("##");
    }
    for (Token& token : result) token.location = name.location;
    return result;
}

Tokens Macros::expanded(TokenSpan tokens) {
    if (++depth_ > kMaxNesting && !tokens.empty()) {
        tokens.front().location.fail("macros nest too deeply");
    }
    Tokens result;
    for (Cursor cursor(tokens, {}); !cursor.is_done();) {
        result.push_back(cursor.take());
        // An expansion can end in the name of another macro, whose arguments follow it.
        for (bool is_first = true; !result.empty(); is_first = false) {
            const auto found = macros_.find(result.back().text);
            if (found == macros_.end() || in_use_.contains(found->first)) break;
            if (found->second.takes_arguments ? cursor.peek() != "(" : !is_first) break;

            const Token name = result.back();
            result.pop_back();
            const Tokens raw = replacement(name, found->second, cursor);
            in_use_.insert(name.text);
            append(result, expanded(raw), false);
            in_use_.erase(name.text);
        }
    }
    --depth_;
    return result;
}

}  // namespace retrofx::hosts::godot
