#pragma once

// What a container says about its tracks, made consistent across containers.

#include <optional>
#include <string_view>

#include "base/geometry.h"
#include "base/time.h"
#include "media/av/demuxer.h"
#include "media/read/orientation.h"

namespace retrofx::media {

struct VideoTrackInfo {
    Size stored_size;  ///< Before `orientation`.
    Size display_size;
    Orientation orientation;
    Rational fps;  ///< The usual rate, where it varies.
    bool has_alpha = false;
};

/// Throws InputError if there is no picture, or one past the limits.
VideoTrackInfo describe_picture(const Demuxer& demuxer);

/// It is empty if the stream has none of that type.
std::string_view stream_side_data(const AVStream& stream, AVPacketSideDataType type);

/// WebM stores alpha beside the picture, as a second stream of frames.
bool has_side_alpha(const AVStream& stream);

/// The time of the first picture, or without one, of the first sound. Reads a new demuxer's
/// first packets.
double start_seconds(Demuxer& demuxer);

/// When the container says that a track ends, if it is one that knows.
std::optional<double> stated_end_seconds(const AVFormatContext& format, const AVStream& stream);

/// When a track's last frame ends; for a cut file, when it should have. Moves the demuxer.
double end_seconds(Demuxer& demuxer, int stream_index);

}  // namespace retrofx::media
