#pragma once

// UTF-8 decoding, and the handling of byte order marks for every reader of a text file.

#include <optional>
#include <string>
#include <string_view>

namespace retrofx {

constexpr char32_t kReplacement = 0xfffd;

struct DecodedCodePoint {
    char32_t code = 0;
    std::size_t length = 0;  ///< In bytes.

    bool is_valid() const { return code != kReplacement || length > 1; }
};

/// Each byte that is not part of a valid sequence decodes as kReplacement.
DecodedCodePoint decode_first(std::string_view bytes);
std::u32string decode_utf8(std::string_view bytes);

bool is_utf8(std::string_view bytes);

bool has_utf8_bom(std::string_view bytes);
bool has_utf16_bom(std::string_view bytes);

/// Detects UTF-16 by its byte order mark, or by alternating zero bytes at the start.
bool is_utf16(std::string_view bytes);

constexpr std::string_view kUtf16Advice = "this file is UTF-16; save it as UTF-8";

/// A text file's contents without the byte order mark, or nullopt if the file is UTF-16. Invalid
/// UTF-8 is kept, because formats differ in whether they allow it.
std::optional<std::string_view> text_contents(std::string_view bytes);

}  // namespace retrofx
