#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hosts/glsl/tokens.h"

namespace retrofx::hosts {

/// GLSL in which each line knows where its author wrote it. Every addition starts a new line.
/// Past limits::kShaderBytes, adding throws.
class SourceMap {
public:
    /// An error in generated code points to `file`.
    explicit SourceMap(const json::Location& file) : file_{file.origin} {}

    void add_generated(std::string_view code);
    void add(std::string_view code, const json::Location& first_line);
    /// Tokens keep their lines and the spaces between them. One whose text is empty is left out.
    void add(std::span<const Token> tokens);

    const std::string& text() const { return text_; }

    /// `line` counts from 1. For a line that it lacks, this is the file.
    json::Location origin_of(int line) const;

private:
    void add_line(std::string_view line, const json::Location& origin);

    json::Location file_;
    std::string text_;
    std::vector<json::Location> origins_;
};

}  // namespace retrofx::hosts
