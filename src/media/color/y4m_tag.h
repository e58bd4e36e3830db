#pragma once

#include <string_view>

namespace retrofx::media {

/// Y4M has no field for the colour matrix, so retrofx states it in an extension, which other
/// programs skip. It is short because FFmpeg 5.1 refuses a header of more than 96 bytes.
constexpr std::string_view kY4mBt709Tag = " XMATRIX=BT709";

}  // namespace retrofx::media
