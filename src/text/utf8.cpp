#include "text/utf8.h"

#include <cstdint>

#include <fmt/core.h>
#include <utf8proc.h>

namespace retrofx::text {

Decoded decode_first(std::string_view bytes) {
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                                         std::ssize(bytes), &code);
    if (length <= 0) return {kReplacement, 1};
    return {static_cast<char32_t>(code), static_cast<std::size_t>(length)};
}

std::u32string decode_utf8(std::string_view bytes) {
    std::u32string text;
    while (!bytes.empty()) {
        const Decoded first = decode_first(bytes);
        text += first.code;
        bytes.remove_prefix(first.length);
    }
    return text;
}

bool is_utf8(std::string_view bytes) {
    while (!bytes.empty()) {
        const Decoded first = decode_first(bytes);
        if (first.code == kReplacement && first.length == 1) return false;
        bytes.remove_prefix(first.length);
    }
    return true;
}

std::string name_of(char32_t code_point) {
    return fmt::format("U+{:04X}", std::uint32_t{code_point});
}

}  // namespace retrofx::text
