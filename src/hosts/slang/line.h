#pragma once

#include <optional>
#include <string_view>

namespace retrofx::hosts::slang {

/// A left-to-right scanner for a preset's line or a directive. It skips whitespace.
class Line {
public:
    explicit Line(std::string_view text) : rest_(text) {}

    /// Consumes `start` if it comes next, and returns whether it did.
    bool skip(std::string_view start);

    /// Reads up to the next whitespace, quotation mark or character of `stops`.
    std::string_view word(std::string_view stops = "");

    /// Reads a quoted string, if one comes next. The end of the line also closes it.
    std::optional<std::string_view> quoted();

    /// Parses the number at the start of the next word: RetroArch accepts "1.0f" and "0.5;".
    std::optional<double> number();

private:
    std::string_view take(std::size_t length);

    std::string_view rest_;
};

}  // namespace retrofx::hosts::slang
