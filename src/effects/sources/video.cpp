#include "base/error.h"
#include "effects/sources/footage.h"
#include "media/video_reader.h"

namespace retrofx::effects {
namespace {

ImageId draw(const Builder& builder, const media::MediaFacts& facts, const Playback& playback) {
    const std::filesystem::path path = builder["path"].path();
    const Clock clock = builder.clock();
    if (facts.has_sound && builder["volume"].number() > 0) {
        builder.scene().sound.push_back({
            .path = path,
            .skip = playback.first_second(),
            .speed = playback.speed(),
            .start = clock.start - playback.lead_seconds(),
            .end =
                std::min(clock.start + playback.seconds(), seconds_at(clock.frames.end, clock.fps)),
            .volume = builder["volume"].number(),
        });
    }
    return add_footage(builder, facts, [=] {
        return [=, reader = std::make_shared<media::VideoReader>(path)](FrameIndex frame) {
            return reader->frame_at(playback.time_in_clip(clock.footage_seconds_at(frame)));
        };
    });
}

Source open(const param::Setting& settings, const Canvas& canvas, Scene&) {
    const param::Setting& path = settings["path"];
    const media::MediaFacts facts = probe_at(path, path.path());
    if (facts.is_still) path.fail(quote(path.text()) + R"( is a still; use the type "image")");
    const Playback playback(settings, facts.seconds, facts.fps.value_or(canvas.fps), canvas);
    return {.size = facts.display_size,
            .grid = grid_of(settings, facts.size),
            .fps = facts.fps,
            .seconds = playback.seconds(),
            .draw = [=](const Builder& builder, Size) { return draw(builder, facts, playback); }};
}

}  // namespace

SourceSpec video_source() {
    const param::Table own{
        param::path("path", "A video, an animated GIF or WebP, or an APNG.").required(),
        grid_spec(),
        param::number("volume", {1, 0, 16}, "Of its sound; 0 leaves the sound out.").constant(),
    };
    return {
        {.name = "video",
         .summary = "A video file, with its sound.",
         .details = "If the render is longer, the last frame holds.",
         .example = R"({"type": "video", "path": "builtin:harbor.mp4", "trim": [1, 3]})",
         .params = own + playback_params()},
        open,
    };
}

}  // namespace retrofx::effects
