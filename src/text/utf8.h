#pragma once

#include <string>
#include <string_view>

namespace retrofx::text {

constexpr char32_t kReplacement = 0xfffd;

/// Each byte that is no part of a sound sequence becomes kReplacement.
std::u32string decode_utf8(std::string_view bytes);

/// "U+00E9".
std::string name_of(char32_t code_point);

}  // namespace retrofx::text
