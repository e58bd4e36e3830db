#include "hosts/glsl/source_map.h"

#include <fmt/core.h>

#include "base/limits.h"
#include "base/strings.h"

namespace retrofx::hosts {

void SourceMap::add_line(std::string_view line, const json::Location& origin) {
    // A #line directive would make the compiler's line numbers disagree with `origins_`.
    if (trim(line).starts_with("#line ")) line = {};
    text_.append(line).push_back('\n');
    origins_.push_back({origin.origin, origin.line});
    if (text_.size() > limits::kShaderBytes) {
        origin.fail(fmt::format("with its includes, the shader is larger than the limit of {} MiB",
                                limits::kShaderBytes >> 20U));
    }
}

void SourceMap::add_generated(std::string_view code) {
    for (const std::string_view line : split(code, '\n')) add_line(line, file_);
}

void SourceMap::add(std::string_view code, const json::Location& first_line) {
    json::Location origin = first_line;
    for (const std::string_view line : split(code, '\n')) {
        add_line(line, origin);
        ++origin.line;
    }
}

void SourceMap::add(std::span<const Token> tokens) {
    while (!tokens.empty()) {
        const Token& first = tokens.front();
        std::string line;
        do {
            if (tokens.front().follows_space) line += ' ';
            line += tokens.front().text;
            tokens = tokens.subspan(1);
        } while (!tokens.empty() && !tokens.front().starts_line);
        add_line(line, first.location.origin ? first.location : file_);
    }
}

json::Location SourceMap::origin_of(int line) const {
    return line >= 1 && line <= std::ssize(origins_) ? origins_[line - 1] : file_;
}

}  // namespace retrofx::hosts
