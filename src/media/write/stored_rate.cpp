#include "media/write/stored_rate.h"

#include <algorithm>

#include "gif/encoder.h"
#include "media/write/animation_sink.h"

namespace retrofx::media {

double stored_fps(Format format, Rational fps) {
    if (format == Format::Gif) return std::min(fps.value(), 100.0 / gif::kMinDelayCs);
    if (format != Format::Webp && format != Format::Apng) return fps.value();
    return fps.value() / static_cast<double>(animation_stride(fps));
}

}  // namespace retrofx::media
