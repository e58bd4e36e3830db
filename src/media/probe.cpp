#include "media/probe.h"

#include <cmath>

#include <fmt/core.h>

#include "base/limits.h"
#include "media/bytes.h"
#include "media/still.h"
#include "media/still_header.h"
#include "media/to_rgba.h"
#include "media/track_decoder.h"
#include "media/track_facts.h"

namespace retrofx::media {
namespace {

MediaFacts still_facts(Size size, bool has_alpha) {
    return {.size = size, .display_size = size, .is_still = true, .may_be_transparent = has_alpha};
}

MediaFacts facts_from_header(const InputFile& file, StillKind kind) {
    const StillHeader header = read_still_header(kind, read_still_bytes(file));
    check_size(file, header.size);
    if (!header.is_whole) refuse(file, "it is cut or damaged");
    return still_facts(upright(header.size, header.orientation), header.has_alpha);
}

MediaFacts facts_from_pixels(const std::filesystem::path& path) {
    const Image image = read_still(path);
    return still_facts(image.size(), !is_opaque(image));
}

bool has_several_frames(const std::filesystem::path& path) {
    Demuxer demuxer(path);
    AVStream* picture = demuxer.picture();
    const AvPacket packet = make_packet();
    return picture != nullptr && demuxer.read(*picture, *packet) >= 0 &&
           demuxer.read(*picture, *packet) != AVERROR_EOF;
}

/// A GIF's transparent index mostly means "as in the frame before". Something shows through only
/// where the first frame leaves a hole, or where a frame asks to be wiped after showing.
bool gif_shows_through(const std::filesystem::path& path) {
    constexpr std::string_view kControlBlock = "\x21\xf9\x04";
    constexpr std::uint32_t kWipeBit = 8;
    TrackDecoder frames(path, AVMEDIA_TYPE_VIDEO);
    const AvFrame first = frames.next();
    if (!first || !is_opaque(to_rgba(*first, PixelFormat::Rgba8))) return true;

    Demuxer demuxer(path);
    const AvPacket packet = make_packet();
    while (demuxer.read(*demuxer.picture(), *packet) >= 0) {
        const std::string_view bytes(reinterpret_cast<const char*>(packet->data), packet->size);
        // A palette could hold the same bytes, so every match counts.
        for (auto at = bytes.find(kControlBlock); at != std::string_view::npos;
             at = bytes.find(kControlBlock, at + 1)) {
            const bool is_closed = number_at(bytes, at + 7, 1, Endian::Big) == 0;
            if (is_closed && (number_at(bytes, at + 3, 1, Endian::Big) & kWipeBit) != 0)
                return true;
        }
    }
    return false;
}

MediaFacts video_facts(const std::filesystem::path& path) {
    Demuxer demuxer(path);
    const PictureTrack track = describe_picture(demuxer);
    const bool has_sound = demuxer.sound() != nullptr;
    const double start = start_seconds(demuxer);
    double seconds = end_seconds(demuxer, demuxer.picture()->index) - start;
    if (seconds > limits::kSeconds) {
        refuse(demuxer.file(),
               fmt::format("it lasts past the limit of {:.0f} s", limits::kSeconds));
    }
    // Undoes the container's rounding of the last frame's time and length.
    constexpr double kRoundingSeconds = 0.002;
    const FrameIndex frames = std::llround(seconds * track.fps.value());
    if (seconds <= 0) seconds = seconds_at(1, track.fps);
    if (frames > 0 && std::abs(seconds - seconds_at(frames, track.fps)) < kRoundingSeconds) {
        seconds = seconds_at(frames, track.fps);
    }
    return {
        .size = upright(track.stored_size, track.orientation),
        .display_size = track.display_size,
        .may_be_transparent = track.has_alpha,
        .has_sound = has_sound,
        .fps = track.fps,
        .seconds = seconds,
    };
}

}  // namespace

MediaFacts probe(const std::filesystem::path& path) {
    const InputFile file(path);
    const auto kind = still_kind(file);
    if (!kind || (kind == StillKind::Png && is_animated_png(file))) return video_facts(path);
    if (kind == StillKind::Gif && has_several_frames(path)) {
        MediaFacts facts = video_facts(path);
        facts.may_be_transparent = gif_shows_through(path);
        return facts;
    }
    if (kind == StillKind::Png || kind == StillKind::Jpeg) return facts_from_header(file, *kind);
    return facts_from_pixels(path);
}

}  // namespace retrofx::media
