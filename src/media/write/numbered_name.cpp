#include "media/write/numbered_name.h"

#include <cctype>
#include <charconv>

#include <fmt/core.h>

#include "base/error.h"

namespace retrofx::media {
namespace {

/// The length of the "%d", "%4d" or "%04d" that `text` starts with, or 0.
std::size_t placeholder_length(std::string_view text) {
    if (!text.starts_with('%')) return 0;
    const std::size_t end = text.find_first_not_of("0123456789", 1);
    if (end == std::string_view::npos || text[end] != 'd') return 0;
    if (text[1] == '0') return end <= 4 ? end + 1 : 0;
    // "50%done.png" and "my%20dog.png" are plain names.
    const bool in_word =
        end + 1 < text.size() && std::isalpha(static_cast<unsigned char>(text[end + 1])) != 0;
    return end <= 2 && !in_word ? end + 1 : 0;
}

}  // namespace

std::optional<NumberedName> NumberedName::parse(const std::string& name) {
    const std::filesystem::path path(name);
    const std::string file_name = path.filename();
    NumberedName result;
    result.folder_ = path.parent_path();
    bool numbered = false;
    for (std::string_view rest = file_name; !rest.empty();) {
        if (const std::size_t length = placeholder_length(rest)) {
            if (numbered)
                throw InputError(quote(name) + " has two placeholders for the frame number");
            numbered = true;
            std::from_chars(rest.data() + 1, rest.data() + length, result.digits_);
            rest.remove_prefix(length);
        } else {
            (numbered ? result.after_ : result.before_) += rest.front();
            rest.remove_prefix(rest.starts_with("%%") ? 2 : 1);
        }
    }
    if (!numbered) return std::nullopt;
    return result;
}

std::filesystem::path NumberedName::path_of(FrameIndex frame) const {
    return folder_ / fmt::format("{}{:0{}}{}", before_, frame, std::max(digits_, 1), after_);
}

std::optional<FrameIndex> NumberedName::frame_named(const std::string& file_name) const {
    if (file_name.size() <= before_.size() + after_.size()) return std::nullopt;
    FrameIndex frame = -1;
    std::from_chars(&file_name[before_.size()], &file_name[file_name.size() - after_.size()],
                    frame);
    if (frame < 0 || path_of(frame).filename() != file_name) return std::nullopt;
    return frame;
}

}  // namespace retrofx::media
