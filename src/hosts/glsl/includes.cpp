#include "hosts/glsl/includes.h"

#include <algorithm>
#include <functional>
#include <set>
#include <span>

#include <fmt/core.h>

#include "base/limits.h"

namespace retrofx::hosts {
namespace {

class IncludeReader {
public:
    Tokens read(const SourceFile& file) && {
        append(file, 0, false);
        return std::move(tokens_);
    }

private:
    /// A file that is included under an #if may be left out, so a later include of it still counts.
    void append(const SourceFile& file, int depth, bool is_conditional) {
        const std::filesystem::path identity = file.path.lexically_normal();
        if (!seen_.insert(identity).second) return;
        bytes_ += file.text.size();
        if (bytes_ > limits::kShaderBytes)
            file.line(0).fail(
                fmt::format("with its includes, the shader is larger than the limit of {} MiB",
                            limits::kShaderBytes >> 20U));

        Tokens own = tokens_of(file.text, file.start);
        int open_ifs = 0;
        for (auto token = own.begin(); token != own.end(); ++token) {
            const auto line_end =
                token->starts_line && *token == "#"
                    ? std::find_if(token + 1, own.end(), std::mem_fn(&Token::starts_line))
                    : token;
            const std::span<const Token> line(token, line_end);
            const std::size_t word = line.size() > 2 && line[1] == "pragma" ? 2 : 1;
            if (line.size() > 1)
                open_ifs += (line[1].text.starts_with("if") ? 1 : 0) - (line[1] == "endif" ? 1 : 0);
            if (line.size() > word + 1 && line[word] == "include" &&
                line[word + 1].text.size() > 2 && line[word + 1].text.starts_with('"')) {
                include(line[word + 1], file, depth, is_conditional || open_ifs > 0);
                token = line_end - 1;
            } else {
                tokens_.push_back(std::move(*token));
            }
        }
        if (is_conditional) seen_.erase(identity);
    }

    void include(const Token& quoted, const SourceFile& from, int depth, bool is_conditional) {
        if (depth >= limits::kShaderIncludeDepth)
            quoted.location.fail(
                fmt::format("includes go more than {} deep", limits::kShaderIncludeDepth));
        const std::filesystem::path path =
            from.path.parent_path() / quoted.text.substr(1, quoted.text.size() - 2);
        if (!seen_.contains(path.lexically_normal()))
            append(Files::read(path, quoted.location), depth + 1, is_conditional);
    }

    Tokens tokens_;
    std::set<std::filesystem::path> seen_;
    std::size_t bytes_ = 0;
};

}  // namespace

Tokens tokens_with_includes(const SourceFile& file) {
    return IncludeReader().read(file);
}

}  // namespace retrofx::hosts
