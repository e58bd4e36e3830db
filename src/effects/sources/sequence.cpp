#include "media/sequence.h"

#include <fmt/core.h>

#include "base/error.h"
#include "effects/frame_rate.h"
#include "effects/sources/footage.h"
#include "media/still.h"

namespace retrofx::effects {
namespace {

using Files = std::vector<std::filesystem::path>;

/// The first file's facts, once all are known to be stills of its size.
media::MediaFacts probe_all(const param::Setting& path, const Files& files, Scene& scene) {
    media::MediaFacts all = probe_at(path, files.front(), scene);
    for (const std::filesystem::path& file : files) {
        const media::MediaFacts facts = probe_at(path, file, scene);
        if (!facts.is_still) path.fail(file.string() + " moves, so it cannot be in a sequence");
        if (facts.size != all.size) {
            path.fail(fmt::format("{} is {}, but the sequence's first picture is {}", file.string(),
                                  to_string(facts.size), to_string(all.size)));
        }
        all.may_be_transparent |= facts.may_be_transparent;
    }
    return all;
}

graph::Feed::Reader reader_of(const Files& files, Rational fps, const Playback& playback,
                              const Clock& clock) {
    return [=, shown = FrameIndex{-1}, image = ImagePtr()](FrameIndex frame) mutable {
        const FrameIndex index =
            frame_showing(playback.time_in_clip(clock.footage_seconds_at(frame)), fps);
        if (index != shown) image = std::make_shared<Image>(media::read_still(files.at(index)));
        shown = index;
        return image;
    };
}

Source open(const param::Setting& settings, const Canvas& canvas, Scene& scene) {
    const param::Setting& path = settings["path"];
    const media::Sequence found =
        path.location.blame([&] { return media::find_sequence(path.path()); });
    scene.warnings.insert(scene.warnings.end(), found.warnings.begin(), found.warnings.end());

    const media::MediaFacts facts = probe_all(path, found.files, scene);
    const Rational fps = read_frame_rate(settings["fps"]).value_or(canvas.fps);
    const Playback playback(settings, seconds_at(std::ssize(found.files), fps), canvas);
    return {.size = facts.display_size,
            .grid = grid_of(settings, facts.size),
            .fps = fps,
            .seconds = playback.seconds(),
            .draw = [=, files = found.files](const Builder& builder, Size) {
                return add_footage(builder, facts, [=, clock = builder.clock()] {
                    return reader_of(files, fps, playback, clock);
                });
            }};
}

}  // namespace

SourceSpec sequence_source() {
    const param::Table own{
        param::path("path", "A folder, or a pattern such as `shot%04d.png` or `shot*.png`.")
            .required(),
        frame_rate_spec("The rate at which they were captured. Left out, each is one frame of the "
                        "render."),
        grid_spec(),
    };
    return {
        {.name = "sequence",
         .summary = "Numbered pictures, played in order.",
         .example = R"({"type": "sequence", "path": "frames", "fps": 60})",
         .params = own + playback_params()},
        open,
    };
}

}  // namespace retrofx::effects
