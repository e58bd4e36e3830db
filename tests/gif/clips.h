#pragma once

#include <algorithm>
#include <cstring>

#include "gif/encoder.h"
#include "io/pending_file.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace retrofx::gif {

using Pictures = std::vector<ImagePtr>;
using Pixels = std::vector<Pixel>;

constexpr Size kSize{161, 97};
constexpr std::size_t kArea = std::size_t{kSize.width} * kSize.height;

inline Pixel rgb(int red, int green, int blue) {
    return kBlack | red | green << 8 | blue << 16;
}

template <typename Paint>
ImagePtr painted(Paint paint, Size size = kSize) {
    auto picture = std::make_shared<Image>(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) picture->row<Pixel>(y)[x] = paint(x, y);
    }
    return picture;
}

inline Pixel sky(int x, int y) {
    return rgb(40 + x, 60 + y, 200 - y);
}

inline bool in_square(int x, int y, int left) {
    return x >= left && x < left + 8 && y >= 20 && y < 28;
}

inline Clip at_quality(double quality) {
    return {.fps = {25, 1}, .quality = quality};
}

inline std::vector<Packet> encode(const Pictures& pictures, Clip clip = at_quality(80)) {
    clip.size = pictures[0]->size();
    clip.frames = std::ssize(pictures);
    std::vector<Packet> packets;
    Encoder encoder(clip, [&](const Packet& packet) { packets.push_back(packet); });
    for (const ImagePtr& picture : pictures) encoder.add(picture);
    encoder.finish();
    return packets;
}

/// What FFmpeg shows for each packet, one screen after another.
inline Pixels play(const std::vector<Packet>& packets) {
    const test::Scratch scratch;
    std::string file;
    for (const Packet& packet : packets) file.append(packet.bytes.begin(), packet.bytes.end());
    write_file("a.gif", file + ';');
    const std::string bytes =
        test::ffmpeg("-i a.gif -fps_mode passthrough -f rawvideo -pix_fmt rgba -");
    Pixels pixels(bytes.size() / sizeof(Pixel));
    std::memcpy(pixels.data(), bytes.data(), bytes.size());
    std::ranges::replace_if(
        pixels, [](Pixel pixel) { return pixel < kBlack; }, kTransparent);
    return pixels;
}

/// Where the played pixels first differ from the pictures', or -1.
inline std::ptrdiff_t first_difference(const Pixels& played, const Pictures& pictures) {
    Pixels wanted;
    for (const ImagePtr& picture : pictures) {
        wanted.insert(wanted.end(), pixels_of(*picture).begin(), pixels_of(*picture).end());
    }
    return played == wanted ? -1 : std::ranges::mismatch(played, wanted).in1 - played.begin();
}

/// What FFmpeg shows in each frame of a clip at 25 frames a second.
inline std::vector<Pixels> play_frames(const std::vector<Packet>& packets) {
    const Pixels played = play(packets);
    REQUIRE(played.size() == packets.size() * kArea);
    std::vector<Pixels> frames;
    for (std::size_t i = 0; i < packets.size(); ++i) {
        const auto screen = std::span(played).subspan(i * kArea, kArea);
        while (4 * std::ssize(frames) < packets[i].start_cs + packets[i].delay_cs) {
            frames.emplace_back(screen.begin(), screen.end());
        }
    }
    return frames;
}

inline Pixels joined(const std::vector<Pixels>& frames) {
    Pixels all;
    for (const Pixels& frame : frames) all.insert(all.end(), frame.begin(), frame.end());
    return all;
}

inline std::size_t bytes_of(const std::vector<Packet>& packets) {
    std::size_t bytes = 0;
    for (const Packet& packet : packets) bytes += packet.bytes.size();
    return bytes;
}

}  // namespace retrofx::gif
