#include "media/read/image/sprite_sheet.h"

#include <functional>

#include "effects/sources/footage/footage.h"
#include "media/read/animation_reader.h"
#include "media/read/text_kind.h"
#include "scene/frame_rate.h"

namespace retrofx::effects {
namespace {

Source open_sprite_sheet(const param::Setting& settings, const Canvas& canvas, Scene& scene) {
    media::SpriteSheetOptions options{
        .tag = settings["tag"].has_value() ? settings["tag"].text() : "",
        .plays = settings["plays"].integer()};
    if (const auto fps = read_frame_rate(settings["fps"])) options.fps = fps->value();
    const auto open = [options, path = settings["path"].path()] {
        return std::make_shared<media::AnimationReader>(
            path, media::ProfileUse::Ignore,
            [&](const InputFile& file) { return media::open_sprite_sheet(file, options); });
    };
    const media::MediaInfo info =
        settings["path"].location.blame([&] { return open()->describe(); });
    const Playback playback(settings, info.seconds, info.fps.value_or(canvas.fps), canvas);

    const Framing framing(settings, info, playback.clip([open] {
        return std::bind_front(&media::AnimationReader::frame_at, open());
    }),
                          canvas, scene);
    Source source = framing.source();
    source.fps = info.fps;
    source.seconds = playback.seconds();
    source.footage_speed = playback.speed();
    source.draw = [=](const Builder& builder, Size) {
        return add_footage(builder, info, playback, framing, [open]() -> ViewReader {
            return [reader = open(), views = ViewCache()](double seconds,
                                                          const FrameView& view) mutable {
                return views.get(view, reader->frame_at(seconds));
            };
        });
    };
    return source;
}

}  // namespace

SourceSpec sprite_sheet_source() {
    const param::Table own{
        param::path("path",
                    "A JSON atlas from Aseprite, TexturePacker or retrofx, which names its image.")
            .required(),
        param::text("tag", nullptr, "The tag or animation to play. By default every frame plays."),
        frame_rate_spec(
            "A frame rate that replaces the atlas's durations. Without either, it is 10."),
        param::integer("plays", {1, 1, 10000},
                       "How many times the animation plays. Its last frame then holds.")
            .constant(),
    };
    return {
        .entry = {.name = "sprite_sheet",
                  .summary = "The frames of a [sprite sheet](inputs.md#sprite-sheets), each for "
                             "its own duration.",
                  .example = R"({"type": "sprite_sheet", "path": "hero.json", "tag": "walk"})",
                  .params = own + Framing::params() + playback_params()},
        .open = open_sprite_sheet,
        .claims_path =
            [](const std::filesystem::path& path) {
                return media::text_kind(path) == media::TextKind::Atlas;
            },
    };
}

}  // namespace retrofx::effects
