#include "effects/color_tables/text_lines.h"

#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include "base/error.h"
#include "base/strings.h"
#include "io/utf8.h"

namespace retrofx::effects {
namespace {

bool is_gap(char each) {
    return each == ' ' || each == '\t' || each == ',' || each == '\x1a';  // DOS ends files with ^Z.
}

}  // namespace

TextLines::TextLines(std::string file_name, std::string_view text)
    : file_name_(std::move(file_name)) {
    const std::optional<std::string_view> contents = text_contents(text);
    if (!contents) fail(kUtf16Advice);
    rest_ = *contents;
}

bool TextLines::starts_comment(std::string_view word) const {
    if (word.starts_with(';') || word.starts_with("//")) return true;
    if (!word.starts_with('#')) return false;
    if (!keeps_hex_colors) return true;

    // A word with a digit or only hex letters may be a mistyped colour, so it is not a comment.
    const bool has_digit = word.find_first_of("0123456789") != std::string_view::npos;
    const bool is_hex = word.find_first_not_of("abcdefABCDEF", 1) == std::string_view::npos;
    return !has_digit && !(is_hex && word.size() > 3);
}

bool TextLines::next() {
    words_.clear();
    while (words_.empty() && !rest_.empty()) {
        line_ = {rest_.begin(), std::ranges::find_if(
                                    rest_, [](char each) { return each == '\r' || each == '\n'; })};
        rest_.remove_prefix(line_.size());
        rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : rest_.empty() ? 0 : 1);
        ++number_;

        for (std::string_view left = line_; !left.empty();) {
            const std::string_view word(left.begin(), std::ranges::find_if(left, is_gap));
            if (starts_comment(word)) break;
            if (!word.empty()) words_.push_back(word);
            left.remove_prefix(std::max<std::size_t>(word.size(), 1));
        }
    }
    return !words_.empty();
}

void TextLines::fail(std::string_view message) const {
    throw InputError(fmt::format("{}:{}: {}", file_name_, std::max(number_, 1), message));
}

void TextLines::fail_expecting(std::string_view what) const {
    fail(fmt::format("expected {}, not {}", what, quote(trim(line_))));
}

}  // namespace retrofx::effects
