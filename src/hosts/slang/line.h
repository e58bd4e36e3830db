#pragma once

#include <optional>
#include <string_view>

namespace retrofx::hosts::slang {

/// Takes the pieces of a preset's line or of a directive, from left to right. Blanks are skipped.
class Line {
public:
    explicit Line(std::string_view text) : rest_(text) {}

    /// Takes `start`, if it comes next.
    bool skip(std::string_view start);

    /// Up to the next blank, quotation mark or any of `stops`.
    std::string_view word(std::string_view stops = "");

    /// What stands in quotation marks, if one comes next. The line's end closes them too.
    std::optional<std::string_view> quoted();

    /// The number that the next word starts with: RetroArch takes "1.0f" and "0.5;".
    std::optional<double> number();

private:
    std::string_view take(std::size_t length);

    std::string_view rest_;
};

}  // namespace retrofx::hosts::slang
