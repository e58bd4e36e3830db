#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/image.h"
#include "base/time.h"
#include "base/timestamp.h"
#include "media/audio/audio.h"

namespace retrofx::media {

/// One rendered frame. A pointer equal to the previous frame's means that nothing changed.
struct Frame {
    ImagePtr rgba;    ///< Rgba8. May be null only if `yuv420` is set and the sink accepts it.
    ImagePtr yuv420;  ///< In to_yuv420()'s layout. Null unless the sink accepts it.
};

/// The quality that applies when none is given.
constexpr double kDefaultQuality = 80;

/// x264's presets. Other encoders that can trade time for size use the same scale.
inline constexpr std::array kSpeeds{"ultrafast", "superfast", "veryfast", "faster",  "fast",
                                    "medium",    "slow",      "slower",   "veryslow"};

/// The H.264 encoders for MP4. All but the first need a GPU.
inline constexpr std::array kH264Encoders{"x264", "nvenc", "vaapi"};

struct SinkSettings {
    Size size;
    Rational fps;
    FrameRange frames;               ///< The frames to write, numbered as in the whole render.
    bool opaque = false;             ///< Whether every pixel is known to be opaque.
    double crf = 18;                 ///< x264's constant rate factor. `quality` overrides it.
    std::string speed = "veryfast";  ///< One of kSpeeds.
    Audio audio;
    FrameIndex whole_count = 0;  ///< The whole render's frame count, if `frames` is a segment.

    /// From 1 to 100, and may be fractional. A higher quality gives a larger file.
    std::optional<double> quality;
    int plays = 0;                  ///< How many times an animated image plays; 0 loops endlessly.
    double hold = 0;                ///< Extra seconds on an animated image's last frame.
    std::optional<int> audio_kbps;  ///< Overrides a lossy audio codec's default bit rate.
    std::string encoder = kH264Encoders.front();  ///< One of kH264Encoders.

    /// For a variable frame rate: the frames at which an animated input changes, then the render's
    /// end. Empty for a constant frame rate. See FrameTimes.
    std::vector<Timestamp> timestamps;
};

/// How many frames a file holds, and how long they play without SinkSettings::hold.
struct Length {
    FrameIndex frames = 0;
    double seconds = 0;
};

/// A summary of a finished output.
struct Written {
    Size size;  ///< After any padding.
    std::int64_t bytes = 0;
    bool has_audio = false;
    std::vector<std::string> warnings;
    std::optional<Length> length;  ///< Set by a sink that may drop, merge or retime frames.
};

/// Encodes frames, in order, into one output. The destination is untouched until commit(), and a
/// sink that is destroyed earlier removes its temporary files. With several outputs, every sink
/// finishes before any commits.
class FrameSink {
public:
    virtual ~FrameSink() = default;
    virtual void write(const Frame& frame) = 0;
    virtual Written finish() = 0;
    virtual void commit() = 0;
};

/// The index of the settings' speed in kSpeeds. 0 is the fastest.
std::size_t effort_of(const SinkSettings& settings);

/// How many frames a sink should compress in parallel.
std::size_t encoder_threads();

}  // namespace retrofx::media
