#include <algorithm>
#include <functional>

#include "base/error.h"
#include "effects/chain/audio_setting.h"
#include "effects/ops/audio_control.h"
#include "effects/sources/footage/footage.h"
#include "effects/sources/footage/known_videos.h"
#include "media/read/video_reader.h"

namespace retrofx::effects {
namespace {

media::Audio audio_of(const Builder& builder, const media::MediaInfo& info,
                      const Playback& playback) {
    if (!info.has_audio && !builder["audio_track"].has_value()) return nullptr;
    const Clock& clock = builder.clock();
    const double start = clock.start - playback.lead_seconds();
    // An outer trim can move the start to before the first audible sample.
    const double unheard = std::max(-seconds_at(clock.lead, clock.fps) - start, 0.0);
    return media::play({.tracks = read_audio_tracks(builder.settings()),
                        .skip = playback.first_second() + playback.speed().source_seconds(unheard),
                        .speed = playback.speed().from(unheard),
                        .start = start + unheard,
                        .end = clock.start + playback.seconds(),
                        .volume = envelope_of(builder.signal("volume"), clock)});
}

ImageId draw(const Builder& builder, const std::shared_ptr<const KnownVideo>& video,
             const Playback& playback, const Framing& framing) {
    const media::ProfileUse use = profile_use_of(builder.settings(), builder.canvas());
    return add_footage(builder, video->info, playback, framing, [=] {
        return std::bind_front(&RelayReader::view_at, std::make_shared<RelayReader>(video, use));
    });
}

Source open_video(const param::Setting& settings, const Canvas& canvas, Scene& scene) {
    const param::Setting& path = settings["path"];
    const std::shared_ptr<KnownVideo> video = path.location.blame(
        [&] { return KnownVideo::open(path.path(), profile_use_of(settings, canvas)); });
    const media::MediaInfo info = video->info;
    if (info.is_still) path.fail(quote(path.text()) + R"( is a still; use the type "image")");
    const Playback playback(settings, info.seconds, info.fps.value_or(canvas.fps), canvas);
    const auto open = [file = path.path(), use = profile_use_of(settings, canvas)] {
        return std::bind_front(
            &media::VideoReader::frame_at,
            std::make_shared<media::VideoReader>(file, use, media::VideoReader::Access::Skim));
    };
    analysis::Clip clip = playback.clip(open);
    clip.key_frames_before = std::bind_front(media::key_frames_before, path.path());
    clip.open_views = [file = path.path()] {
        return std::bind_front(&media::VideoReader::view_at,
                               std::make_shared<media::VideoReader>(file));
    };
    Canvas sharing = canvas;
    if (video->is_shared) sharing.analyses = &video->analyses;
    const Framing framing(settings, info, clip, sharing, scene);
    Source source = framing.source();
    source.fps = info.fps;
    source.has_default_size = info.is_video;
    source.has_video_rate = !info.frame_starts;
    source.seconds = playback.seconds();
    source.footage_speed = playback.speed();
    source.draw = [=](const Builder& builder, Size) {
        return Drawn(draw(builder, video, playback, framing), audio_of(builder, info, playback));
    };
    return source;
}

}  // namespace

SourceSpec video_source() {
    const param::Table own{
        param::path("path", "A video, an animated GIF, WebP, AVIF or JPEG XL, or an APNG.")
            .required(),
        color_profile_spec(),
        param::number("volume", {1, 0, 16}, "The audio gain, as a factor; 0 removes the audio."),
        audio_track_spec(),
    };
    return {
        {.name = "video",
         .summary = "A video file, with its audio.",
         .details = "If the render is longer than the video, the last frame is held.",
         .example = R"({"type": "video", "path": "builtin:harbor.mp4", "trim": [1, 3]})",
         .params = own + Framing::params() + playback_params()},
        open_video,
    };
}

}  // namespace retrofx::effects
