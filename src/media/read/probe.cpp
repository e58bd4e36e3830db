#include "media/read/probe.h"

#include <cmath>
#include <utility>

#include "base/limits.h"
#include "media/av/decoder.h"
#include "media/color/to_rgba.h"
#include "media/integrity/gif_outline.h"
#include "media/read/animation_reader.h"
#include "media/read/frame_scan.h"
#include "media/read/image/still.h"
#include "media/read/image/still_header.h"
#include "media/read/interlace_probe.h"
#include "media/read/track_info.h"

namespace retrofx::media {
namespace {

MediaInfo still_info(Size size, bool has_alpha) {
    return {.size = size, .display_size = size, .is_still = true, .may_be_transparent = has_alpha};
}

MediaInfo info_from_header(const InputFile& file, StillKind kind) {
    const StillHeader header = read_still_header(kind, read_still_bytes(file));
    check_still_header(file, header);
    return still_info(upright(header.size, header.orientation), header.has_alpha);
}

MediaInfo info_from_pixels(const std::filesystem::path& path) {
    const Image image = read_still(path, ProfileUse::Ignore);
    return still_info(image.size(), !is_opaque(image));
}

bool starts_opaque(const std::filesystem::path& path) {
    const AvFrame first = Decoder(path, AVMEDIA_TYPE_VIDEO).next();
    return first && is_opaque(to_rgba(*first, PixelFormat::Rgba8));
}

MediaInfo decoded_image_info(const std::filesystem::path& path) {
    AnimationReader reader(path, ProfileUse::Ignore);
    const ImageDecoder::Info& info = reader.info();
    if (info.delays.size() == 1) {
        MediaInfo still = still_info(info.size, !is_opaque(*reader.frame_at(0)));
        still.display_size = info.display_size;
        return still;
    }
    return reader.describe();
}

/// The field rate for interlaced video, and otherwise `fps`.
Rational field_or_frame_rate(const std::filesystem::path& path, Rational fps) {
    const bool doubles = 2 * fps.value() <= limits::kFps && has_interlaced_frames(path);
    return doubles ? reduced({2 * fps.num, fps.den}) : fps;
}

MediaInfo video_info(const std::filesystem::path& path) {
    Demuxer demuxer(path);
    const VideoTrackInfo track = describe_video_track(demuxer);
    const bool has_audio = demuxer.audio() != nullptr;
    const double start = start_seconds(demuxer);
    double seconds = end_seconds(demuxer, demuxer.video_stream()->index) - start;
    check_length(demuxer.file(), seconds);
    // Undoes the container's rounding of the last frame's time and length.
    const double rounding_seconds = demuxer.is_animation() ? 2e-5 : 0.002;
    const FrameIndex frames = std::llround(seconds * track.fps.value());
    if (seconds <= 0) seconds = seconds_at(1, track.fps);
    if (frames > 0 && std::abs(seconds - seconds_at(frames, track.fps)) < rounding_seconds) {
        seconds = seconds_at(frames, track.fps);
    }
    const Rational fps = field_or_frame_rate(path, track.fps);
    FrameStarts starts = fps == track.fps ? frame_starts(path, fps) : FrameStarts();
    return {
        .size = upright(track.stored_size, track.orientation),
        .display_size = track.display_size,
        .is_video = !demuxer.is_animation(),
        .may_be_transparent = track.has_alpha,
        .has_audio = has_audio,
        .fps = fps,
        .seconds = seconds,
        .frame_starts = starts.empty() ? nullptr : std::make_shared<FrameStarts>(std::move(starts)),
    };
}

}  // namespace

MediaInfo probe(const std::filesystem::path& path) {
    const InputFile file(path);
    const auto kind = still_kind(file);
    if (!kind || (kind == StillKind::Png && is_animated_png(file))) return video_info(path);
    if (has_image_decoder(file)) return decoded_image_info(path);
    if (const auto gif = kind == StillKind::Gif ? read_gif_outline(file) : GifOutline{};
        gif.frames > 1) {
        MediaInfo info = video_info(path);
        // A GIF's transparent index usually means "unchanged from the previous frame".
        info.may_be_transparent = gif.disposes || !starts_opaque(path);
        return info;
    }
    if (kind == StillKind::Png || kind == StillKind::Jpeg) return info_from_header(file, *kind);
    return info_from_pixels(path);
}

bool is_still(const std::filesystem::path& path) {
    return still_kind(InputFile(path)) && probe(path).is_still;
}

}  // namespace retrofx::media
