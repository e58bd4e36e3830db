#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hosts/glsl/tokens.h"

namespace retrofx::hosts {

/// GLSL text that records the original file and line of each line. Every addition starts a new
/// line. Adding throws if the text exceeds limits::kShaderBytes.
class SourceMap {
public:
    /// An error in generated code points to `file`.
    explicit SourceMap(const json::Location& file) : file_{file.origin} {}

    void add_generated(std::string_view code);
    void add(std::string_view code, const json::Location& first_line);
    /// Preserves the tokens' line breaks and spacing. Tokens with empty text are omitted.
    void add(std::span<const Token> tokens);

    const std::string& text() const { return text_; }

    /// `line` is 1-based. Returns the file's location if it is out of range.
    json::Location origin_of(int line) const;

private:
    void add_line(std::string_view line, const json::Location& origin);

    json::Location file_;
    std::string text_;
    std::vector<json::Location> origins_;
};

}  // namespace retrofx::hosts
