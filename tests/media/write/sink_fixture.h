#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <string>
#include <vector>

#include "base/hash.h"
#include "media/write/formats.h"
#include "support/scratch.h"

namespace retrofx::test {

using Rgba = std::array<std::uint8_t, 4>;

template <typename Paint>
ImagePtr painted(Size size, const Paint& paint) {
    auto picture = std::make_shared<Image>(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) picture->row<Rgba>(y)[x] = paint(x, y);
    }
    return picture;
}

inline ImagePtr noise(Size size, Seed seed, bool opaque = true) {
    return painted(size, [&](int x, int y) {
        auto pixel = std::bit_cast<Rgba>(static_cast<std::uint32_t>(hash(seed, x, y)));
        if (opaque) pixel[3] = 255;
        return pixel;
    });
}

inline std::string bytes_of(const Image& image) {
    return {image.bytes().begin(), image.bytes().end()};
}

/// The largest difference between two runs of bytes, or 256 if their lengths differ.
inline int worst_difference(std::string_view one, std::string_view other) {
    int worst = one.size() == other.size() ? 0 : 256;
    for (std::size_t i = 0; i < std::min(one.size(), other.size()); ++i) {
        worst = std::max(worst, std::abs(static_cast<std::uint8_t>(one[i]) -
                                         static_cast<std::uint8_t>(other[i])));
    }
    return worst;
}

/// Writes the images in turn, over and over, until the settings' frames are full.
inline media::Written write_clip(const std::string& name, const media::SinkSettings& settings,
                                 const std::vector<ImagePtr>& pictures) {
    const auto sink = open_sink(media::parse_output(name), settings);
    for (FrameIndex index = 0; index < settings.frames.count(); ++index) {
        sink->write({pictures[index % pictures.size()]});
    }
    media::Written written = sink->finish();
    sink->commit();
    return written;
}

/// Lines of "key=value", with a line break before the first too.
inline std::string ffprobe(const std::string& arguments) {
    return '\n' + run("ffprobe -v error -of default=nw=1 " + arguments).out;
}

inline std::string decode_rgba(const std::string& input) {
    return ffmpeg(input + " -fps_mode passthrough -f rawvideo -pix_fmt rgba -");
}

}  // namespace retrofx::test
