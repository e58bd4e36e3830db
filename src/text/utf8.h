#pragma once

#include <string>
#include <string_view>

namespace retrofx::text {

constexpr char32_t kReplacement = 0xfffd;

struct Decoded {
    char32_t code = 0;
    std::size_t length = 0;  ///< In bytes.
};

/// Each byte that is not part of a valid sequence decodes as kReplacement.
Decoded decode_first(std::string_view bytes);
std::u32string decode_utf8(std::string_view bytes);

bool is_utf8(std::string_view bytes);

/// Formats a code point, as in "U+00E9".
std::string name_of(char32_t code_point);

}  // namespace retrofx::text
