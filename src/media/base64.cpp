#include "media/base64.h"

#include <cstdint>

extern "C" {
#include <libavutil/base64.h>
}

namespace retrofx::media {

std::optional<std::string> decode_base64(std::string text) {
    std::erase_if(text, [](unsigned char each) { return each <= ' '; });
    std::string bytes(text.size(), '\0');
    const int count = av_base64_decode(reinterpret_cast<std::uint8_t*>(bytes.data()), text.c_str(),
                                       static_cast<int>(bytes.size()));
    if (count < 0) return std::nullopt;
    bytes.resize(count);
    return bytes;
}

}  // namespace retrofx::media
