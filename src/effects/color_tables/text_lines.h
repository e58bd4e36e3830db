#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace retrofx::effects {

/// Splits a palette or LUT file into lines of words, skipping blank lines and comments.
class TextLines {
public:
    /// `text` must outlive this.
    TextLines(std::string file_name, std::string_view text);

    /// Advances to the next line that has a word. Returns false at the end.
    bool next();

    const std::vector<std::string_view>& words() const { return words_; }

    /// Throws an InputError that names the file and this line.
    [[noreturn]] void fail(std::string_view message) const;
    [[noreturn]] void fail_expecting(std::string_view what) const;

    /// If true, "#ff8800" is a word. If false, every # starts a comment.
    bool keeps_hex_colors = false;

private:
    bool starts_comment(std::string_view word) const;

    std::string file_name_;
    std::string_view rest_;
    std::string_view line_;
    int number_ = 0;
    std::vector<std::string_view> words_;
};

}  // namespace retrofx::effects
