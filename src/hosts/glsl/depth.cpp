#include "hosts/glsl/depth.h"

#include <algorithm>

#include <fmt/core.h>

#include "hosts/glsl/tokens.h"

namespace retrofx::hosts {
namespace {

/// Ten times this depth overflows the stack.
constexpr int kMaxDepth = 2000;

/// The contents of one pair of brackets. Its items are statements, arguments or array elements.
struct Level {
    bool is_list = false;  ///< Commas separate items here; elsewhere they are operators.
    int operators = 0;     ///< The number of operators in the current item.
    int inner = 0;         ///< The depth of the deepest brackets in the current item.
    int finished = 0;      ///< The depth of the deepest item before it.

    int depth() const { return std::max(finished, operators + inner); }
    void end_item() { *this = {.is_list = is_list, .finished = depth()}; }
};

bool opens_list(const Token& before, const Token& bracket, const Level& outer) {
    if (bracket == "{") return before == "=" || outer.is_list;
    if (before.kind != Token::Kind::Word) return before == "]";
    constexpr std::string_view kStatements[] = {"if",    "else",   "for",  "do",
                                                "while", "switch", "case", "return"};
    return std::ranges::count(kStatements, before.text) == 0;
}

}  // namespace

// The depth is computed from the text, because newer glslang releases do not expose their AST.
void check_depth(const std::string& expanded, const SourceMap& source_map) {
    const Tokens code = tokens_of(expanded + "\n/**/", {nullptr, 1});  // Ends any open comment.
    std::vector<Level> levels(1);
    for (std::size_t i = 2; i < code.size(); ++i) {
        const Token& token = code[i];
        if (token.kind != Token::Kind::Mark) continue;
        if (token == "(" || token == "[" || token == "{") {
            levels.push_back({.is_list = opens_list(code[i - 1], token, levels.back())});
        } else if ((token == ")" || token == "]" || token == "}") && levels.size() > 1) {
            const Level closed = levels.back();
            levels.pop_back();
            levels.back().inner = std::max(levels.back().inner, closed.depth() + 1);
            if (token == "}" && !closed.is_list) levels.back().end_item();
        } else if (token == ";" || (token == "," && levels.back().is_list)) {
            levels.back().end_item();
        } else if (token != "." || code[i - 2] == ".") {  // A single swizzle is not an operator.
            ++levels.back().operators;
        }
        if (levels.back().depth() <= kMaxDepth) continue;
        source_map.origin_of(token.location.line)
            .fail(fmt::format("this chains or nests more than the limit of {} operations; split it "
                              "into several statements",
                              kMaxDepth));
    }
}

}  // namespace retrofx::hosts
