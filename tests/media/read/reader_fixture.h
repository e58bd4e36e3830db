#pragma once

// What the tests of the readers share.

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

#include "base/error.h"
#include "io/bytes.h"
#include "media/audio/renderer.h"
#include "media/read/probe.h"
#include "media/read/video_reader.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace retrofx::media {

using test::ffmpeg;
using test::has;
using test::read_file;

/// Unlike the program's own, this does not wait for the disk.
inline void write_bytes(const std::string& name, const std::string& bytes = "") {
    std::ofstream(name, std::ios::binary) << bytes;
}

inline std::string little(std::size_t number, std::size_t count) {
    return bytes_of(static_cast<std::uint32_t>(number), count, Endian::Little);
}

inline std::string big(std::size_t number, std::size_t count) {
    return bytes_of(static_cast<std::uint32_t>(number), count, Endian::Big);
}

inline std::string bytes_of(const Image& image) {
    return {image.bytes().begin(), image.bytes().end()};
}

inline std::string bytes_of(const ImagePtr& image) {
    return bytes_of(*image);
}

/// The largest difference of any pixel from a colour, which may leave out alpha.
inline int distance(const Image& image, const std::vector<int>& color) {
    int worst = 0;
    for (std::size_t i = 0; i < image.bytes().size(); ++i) {
        if (i % 4 < color.size())
            worst = std::max(worst, std::abs(image.bytes()[i] - color[i % 4]));
    }
    return worst;
}

inline int distance(const ImagePtr& image, const std::vector<int>& color) {
    return distance(*image, color);
}

/// An input whose frame N is grey at level 8 * (N % 30), which survives any coder.
inline std::string counter(const std::string& rate_and_length, const std::string& more = "") {
    return "-f lavfi -i 'color=s=32x32:" + rate_and_length +
           ",format=yuv420p,geq=16+mod(N\\,30)*8*219/255:128:128" + more + "' ";
}

inline int count_at(VideoReader& reader, double seconds) {
    return (reader.frame_at(seconds)->row(0)[0] + 4) / 8;
}

/// The left side of a file's audio, from `skip` seconds in.
inline std::vector<float> heard(const std::string& name, double skip, double seconds) {
    std::vector<float> left(static_cast<std::size_t>(seconds * kSampleRate));
    std::vector<float> right(left.size());
    AudioRenderer(play({.tracks = {name}, .skip = skip}), 0).read(left, right);
    return left;
}

/// When it first gets loud.
inline double onset_seconds(const std::vector<float>& samples) {
    const auto loud =
        std::ranges::find_if(samples, [](float each) { return std::abs(each) > 0.25F; });
    return static_cast<double>(loud - samples.begin()) / kSampleRate;
}

}  // namespace retrofx::media
