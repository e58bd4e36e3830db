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

enum class Format { Mp4, Webm, Mov, Mkv, Gif, Webp, Apng, Png, PngSequence, SpriteSheet, Y4m };

/// As reports have it: the ending without its dot, or "png-sequence" or "sprite-sheet".
std::string to_string(Format format);

struct Output {
    std::string name;  ///< As the user wrote it: a path, a pattern, or "-" for standard output.
    Format format = Format::Mp4;
};

/// Picks the format from the name. Throws InputError if there is none for it.
Output parse_output(const std::string& name);

/// The files that an output writes, as the user would name them: its own name, and for a sprite
/// sheet the picture's too.
std::vector<std::string> names_written(const Output& output);

/// Whether the format's sink can take Frame::yuv420 in place of Frame::rgba.
bool takes_yuv420(Format format);

/// One rendered frame. Pointers equal to the last frame's mean that nothing changed.
struct Frame {
    ImagePtr rgba;    ///< Rgba8. May be null only if `yuv420` is set and the sink takes that.
    ImagePtr yuv420;  ///< As to_yuv420() makes it. Null unless the sink takes it.
};

/// What GIF, WebP, MP4 and WebM are written at when no quality is given. The rest have no setting.
constexpr double kDefaultQuality = 80;

/// x264's presets. The other encoders that can trade time for size follow the same scale.
inline constexpr std::array kSpeeds{"ultrafast", "superfast", "veryfast", "faster",  "fast",
                                    "medium",    "slow",      "slower",   "veryslow"};

/// What can encode an MP4's picture. All but the first need a GPU.
inline constexpr std::array kH264Encoders{"x264", "nvenc", "vaapi"};

struct SinkSettings {
    Size size;
    Rational fps;
    FrameRange frames;    ///< The frames that will be written, numbered as in the whole render.
    bool opaque = false;  ///< Known to have no transparent pixel.
    double crf = 18;      ///< MP4's, unless `quality` is set.
    std::string speed = "veryfast";  ///< One of kSpeeds.
    Audio audio;
    FrameIndex whole_count = 0;  ///< Of the whole render, if `frames` is only a part.

    /// From 1 to 100, fractions too. A file grows with it.
    std::optional<double> quality;
    int plays = 0;                  ///< How often a GIF, WebP or APNG plays; 0 for ever.
    double hold = 0;                ///< Extra seconds on the last frame of those.
    std::optional<int> audio_kbps;  ///< For MP4 and WebM, in place of the codec's default.
    std::string encoder = kH264Encoders.front();  ///< MP4's.

    /// The frames at which an animated input changes, and the render's end, in order. Empty for a
    /// constant frame rate. See FrameTimes.
    std::vector<Timestamp> timestamps;
};

/// How many frames a file holds, and how long they play without SinkSettings::hold.
struct Length {
    FrameIndex frames = 0;
    double seconds = 0;
};

struct Written {
    Size size;  ///< After any padding.
    std::int64_t bytes = 0;
    bool has_audio = false;
    std::vector<std::string> warnings;
    std::optional<Length> length;  ///< Set by a sink that may drop, merge or retime frames.
};

/// Receives frames in order. Until commit(), the destination is untouched; a sink destroyed
/// earlier removes its temporary files. Several sinks all finish() before any commits.
class FrameSink {
public:
    virtual ~FrameSink() = default;
    virtual void write(const Frame& frame) = 0;
    virtual Written finish() = 0;
    virtual void commit() = 0;
};

std::unique_ptr<FrameSink> open_sink(const Output& output, const SinkSettings& settings);

}  // namespace retrofx::media
