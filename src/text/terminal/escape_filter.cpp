#include "text/terminal/escape_filter.h"

#include <algorithm>
#include <vector>

#include "base/strings.h"
#include "text/terminal/screen.h"

namespace retrofx::text {
namespace {

constexpr std::size_t kMostArguments = 16;
constexpr std::size_t kLongestSequence = 256;
constexpr int kMostDigits = 4;

bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

/// Titles, links, pictures and queries. None changes the cells, and some queries crash libvterm
/// 0.1.
bool starts_string(char byte) {
    return std::string_view("P]X^_").find(byte) != std::string_view::npos;
}

std::string sequence(std::string_view arguments, char command) {
    const auto is_separator = [](char byte) { return byte == ';' || byte == ':'; };
    const std::size_t count = 1 + std::ranges::count_if(arguments, is_separator);
    return count > kMostArguments ? "" : "\x1b[" + std::string(arguments) + command;
}

/// One attribute to a sequence, so that any number of them can be set at once.
std::string attributes(std::string_view arguments) {
    std::string result;
    const std::vector<std::string_view> parts = split(arguments, ';');
    for (std::size_t i = 0; i < parts.size(); ++i) {
        std::string part(parts[i]);
        if ((part == "38" || part == "48" || part == "58") && i + 1 < parts.size()) {
            const std::size_t last = std::min(i + (parts[i + 1] == "2" ? 4 : 2), parts.size() - 1);
            while (i < last) part += ':' + std::string(parts[++i]);
        }
        if (part.starts_with("58")) continue;  // An underline's colour.
        if (part.find(":2::") == 2) part.erase(4, 1);
        if (part == "2" || part == "02") part = std::to_string(10 + kDimFont);
        if (part == "22") part = "22;10";
        result += sequence(part, 'm');
    }
    return result;
}

}  // namespace

std::string EscapeFilter::operator()(std::string_view bytes) {
    std::string result;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const char byte = bytes[i];
        const auto code = static_cast<unsigned char>(byte);
        if (byte == '\x1b') {
            state_ = State::Escape;
        } else if (byte == '\x18' || byte == '\x1a') {  // These cancel a sequence.
            state_ = State::Text;
            result += byte;
        } else if (state_ == State::String) {
            if (byte == '\a') state_ = State::Text;
        } else if (state_ == State::Escape && starts_string(byte)) {
            state_ = State::String;
        } else if (code < ' ' || code == 0x7f) {
            result += byte;
        } else if (state_ == State::Escape) {
            state_ = byte == '[' ? State::Sequence : State::Text;
            arguments_.clear();
            if (byte != '[') result += {'\x1b', byte};
            if (byte == '8') result += kBoundCursor;  // It may have been saved on a larger screen.
        } else if (state_ == State::Sequence && code >= '@') {
            state_ = State::Text;
            result += finish_sequence(byte);
        } else if (state_ == State::Sequence) {
            const bool is_too_large =
                is_digit(byte) && arguments_.size() >= kMostDigits &&
                std::all_of(arguments_.end() - kMostDigits, arguments_.end(), is_digit);
            if (!is_too_large && arguments_.size() < kLongestSequence) arguments_ += byte;
        } else if (code == 0xc2 && i + 1 < bytes.size() &&
                   static_cast<unsigned char>(bytes[i + 1]) < 0xa0) {
            ++i;  // libvterm would give a C1 control a width of -1.
        } else {
            if (!is_utf8_continuation(byte)) last_character_.clear();
            last_character_ += byte;
            result += byte;
        }
    }
    return result;
}

std::string EscapeFilter::finish_sequence(char command) const {
    const bool is_plain = arguments_.find_first_not_of("0123456789;:") == std::string::npos;
    if (command == 'm') return is_plain ? attributes(arguments_) : "";
    if (command != 'b') return sequence(arguments_, command);

    const int count = is_plain ? static_cast<int>(parse_number(arguments_).value_or(1)) : 1;
    std::string repeats;
    for (int i = 0; i < std::clamp(count, 1, kLargestScreen.width); ++i) repeats += last_character_;
    return repeats;
}

}  // namespace retrofx::text
