#include "text/utf8.h"

#include <array>
#include <bit>
#include <cstdint>
#include <optional>

#include <fmt/core.h>

#include "base/strings.h"

namespace retrofx::text {
namespace {

std::optional<char32_t> decode_sequence(std::string_view bytes, std::size_t length) {
    constexpr std::array<char32_t, 3> kLeast{0x80, 0x800, 0x10000};
    if (length < 2 || length > 4 || length > bytes.size()) return std::nullopt;
    char32_t value = static_cast<unsigned char>(bytes[0]) & (0x7fU >> length);
    for (const char byte : bytes.substr(1, length - 1)) {
        if (!is_utf8_continuation(byte)) return std::nullopt;
        value = value << 6U | (static_cast<unsigned char>(byte) & 0x3fU);
    }
    const bool is_surrogate = value >= 0xd800 && value <= 0xdfff;
    if (value < kLeast.at(length - 2) || value > 0x10ffff || is_surrogate) return std::nullopt;
    return value;
}

}  // namespace

std::u32string decode_utf8(std::string_view bytes) {
    std::u32string text;
    while (!bytes.empty()) {
        const auto first = static_cast<unsigned char>(bytes[0]);
        const std::size_t length = std::countl_one(first);
        const std::optional<char32_t> value = decode_sequence(bytes, length);
        text += length == 0 ? first : value.value_or(kReplacement);
        bytes.remove_prefix(value ? length : 1);
    }
    return text;
}

std::string name_of(char32_t code_point) {
    return fmt::format("U+{:04X}", std::uint32_t{code_point});
}

}  // namespace retrofx::text
