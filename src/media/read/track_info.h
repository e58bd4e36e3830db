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
    Rational fps;  ///< The nominal rate, if the rate varies.
    bool has_alpha = false;
};

/// Throws InputError if there is no video track, or if it exceeds the limits.
VideoTrackInfo describe_video_track(const Demuxer& demuxer);

/// The stream's side data of this type. It is empty if there is none.
std::string_view stream_side_data(const AVStream& stream, AVPacketSideDataType type);

/// Whether the stream has WebM's alpha, which is stored as a second bitstream in side data.
bool has_side_alpha(const AVStream& stream);

/// The timestamp of the first video frame or, without video, the first audio sample. `demuxer` must
/// be newly opened, and its first packets are consumed.
double start_seconds(Demuxer& demuxer);

/// A track's end time as the container states it, or nullopt where that is unreliable.
std::optional<double> stated_end_seconds(const AVFormatContext& format, const AVStream& stream);

/// The end time of a track's last frame or, for a truncated file, its intended end. It changes the
/// demuxer's read position.
double end_seconds(Demuxer& demuxer, int stream_index);

}  // namespace retrofx::media
