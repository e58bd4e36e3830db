#include "io/utf8.h"

#include <utf8proc.h>

namespace retrofx {
namespace {

constexpr std::string_view kUtf8Bom = "\xef\xbb\xbf";

}  // namespace

DecodedCodePoint decode_first(std::string_view bytes) {
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                                         std::ssize(bytes), &code);
    if (length <= 0) return {kReplacement, 1};
    return {static_cast<char32_t>(code), static_cast<std::size_t>(length)};
}

std::u32string decode_utf8(std::string_view bytes) {
    std::u32string text;
    while (!bytes.empty()) {
        const DecodedCodePoint first = decode_first(bytes);
        text += first.code;
        bytes.remove_prefix(first.length);
    }
    return text;
}

bool is_utf8(std::string_view bytes) {
    while (!bytes.empty()) {
        const DecodedCodePoint first = decode_first(bytes);
        if (!first.is_valid()) return false;
        bytes.remove_prefix(first.length);
    }
    return true;
}

bool has_utf8_bom(std::string_view bytes) {
    return bytes.starts_with(kUtf8Bom);
}

bool has_utf16_bom(std::string_view bytes) {
    return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
}

bool is_utf16(std::string_view bytes) {
    if (has_utf16_bom(bytes)) return true;
    if (bytes.size() < 8) return false;
    const std::size_t zero = bytes[0] == '\0' ? 0 : 1;
    for (std::size_t i = 0; i < 8; ++i) {
        if ((bytes[i] == '\0') != (i % 2 == zero)) return false;
    }
    return true;
}

std::optional<std::string_view> text_contents(std::string_view bytes) {
    if (is_utf16(bytes)) return std::nullopt;
    return bytes.substr(has_utf8_bom(bytes) ? kUtf8Bom.size() : 0);
}

}  // namespace retrofx
