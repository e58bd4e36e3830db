#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "effects/chain/audio_setting.h"
#include "effects/chain/auto_loop.h"
#include "effects/chain/include_params.h"
#include "effects/chain/loop.h"
#include "effects/chain/named_chains.h"
#include "effects/chain/repeat.h"
#include "effects/entry_reader.h"
#include "scene/frame_rate.h"
#include "scene/size_rule.h"

namespace retrofx::effects {
namespace {

/// An included preset whose source has been opened.
struct Included {
    Included(const param::Setting& written, const Canvas& offered, Scene& scene)
        : settings(written),
          chains(std::make_shared<NamedChains>(
              settings["chains"], SizeRule::of(settings["size"]).canvas(offered.as_designed()))),
          lead_seconds(offered.lead_seconds),
          chain(settings, with_chains(offered), scene),
          source(chain.as_source()) {
        if (const auto fps = read_frame_rate(settings["fps"])) source.fps = fps;
        if (settings["duration"].has_value()) source.seconds = settings["duration"].number();
    }

    Canvas with_chains(Canvas canvas) const {
        canvas.chains = chains.get();
        return canvas;
    }

    Picture draw(Scene& scene, const Clock& clock, Size output) const {
        const std::size_t footage_before = scene.footage.size();
        chains->start(clock, clock.seed, ratio(output, chain.size()).y);
        Picture picture = chain.draw(scene, clock, clock.seed, chain.size(), output);
        if (settings["fps"].has_value()) {
            // An explicit frame rate overrides an animation's own frame delays.
            for (ShownFootage& each : std::span(scene.footage).subspan(footage_before))
                each.starts.reset();
        }
        return picture;
    }

    Seed seed(const Builder& builder) const {
        return builder.clock().seed + static_cast<Seed>(settings["seed"].number());
    }

    const param::Setting& settings;
    std::shared_ptr<const param::Setting> owned_settings;  ///< Set if `settings` is a copy.
    std::shared_ptr<NamedChains> chains;
    double lead_seconds;
    Chain chain;
    Source source;
};

/// Draws the preset on the clock of the chain that shows it.
Drawn draw_once(const Included& preset, const Builder& builder, Size output) {
    Clock clock = builder.clock();
    clock.preset_start = clock.start;
    clock.duration = preset.source.seconds.value_or(clock.duration);
    clock.seed = preset.seed(builder);
    if (preset.settings["loop"].flag() && !clock.loop_seconds) clock.loop_seconds = clock.duration;
    const Picture picture = preset.draw(builder.scene(), clock, output);
    const media::Audio own =
        read_audio(preset.settings["audio"], TrackInsert::AfterEffects, picture.audio, clock,
                   {.lead = preset.lead_seconds, .end = clock.start + clock.duration},
                   builder.scene().warnings);
    return Drawn(picture.image, media::mixed({picture.audio, own}), picture.footage);
}

/// Draws one cycle of a loop as a standalone render would, and repeats it.
Drawn draw_repeated(const Included& preset, const Builder& builder, Size output) {
    const Clock& viewer = builder.clock();
    const Rational fps = viewer.fps;
    const Loop loop(preset.settings["loop"]);
    const FrameIndex period =
        std::max<FrameIndex>(frames_in(preset.source.seconds.value_or(viewer.duration), fps), 1);
    const FrameIndex count = loop.bounces() ? period / 2 + 1 : period;
    Clock clock = loop.looped({.fps = fps,
                               .frames = {0, count},
                               .duration = seconds_at(count, fps),
                               .seed = preset.seed(builder)});
    clock.lead = std::min(frames_in(preset.lead_seconds, fps), count);

    Scene& scene = builder.scene();
    std::vector<ShownFootage> others = std::exchange(scene.footage, {});
    const Picture picture = preset.draw(scene, clock, output);
    const media::Audio own =
        read_audio(preset.settings["audio"], TrackInsert::AfterEffects, picture.audio, clock,
                   {.lead = seconds_at(clock.lead, fps), .end = seconds_at(clock.frames.end, fps)},
                   scene.warnings);
    const Repeat repeat({.clock = clock,
                         .picture = close_picture(scene.graph, picture.image, scene.graph, clock),
                         .audio = close_audio(picture.audio, own, clock),
                         .footage = std::exchange(scene.footage, std::move(others))},
                        viewer, preset.settings["loop"]);
    // The cycle has its own frame numbers, so its first frame's levels stand for all.
    FootageFacts facts = picture.footage;
    if (facts.levels) facts.levels = [measure = facts.levels] { return Signal(measure().at(0)); };
    return Drawn(repeat.draw(scene), repeat.audio(), facts);
}

/// Opens a preset that repeats. A fade or a bounce changes its duration.
Included open_loop(const param::Setting& settings, Canvas canvas, Scene& scene) {
    Loop loop(settings["loop"]);
    canvas.lead_seconds = 0;
    if (loop.fades()) {
        Scene unused;
        const Source whole = Included(settings, canvas, unused).source;
        const Rational fps = whole.fps.value_or(canvas.fps);
        const FrameIndex count =
            std::max<FrameIndex>(frames_in(whole.seconds.value_or(kDefaultSeconds), fps), 1);
        canvas.lead_seconds =
            loop.fit_fade(count, fps, whole.seconds && !settings["duration"].has_value());
    }
    Included preset(settings, canvas, scene);
    if (std::optional<double>& seconds = preset.source.seconds; seconds && loop.bounces()) {
        const Rational fps = preset.source.fps.value_or(canvas.fps);
        const Clock clock = loop.looped(
            {.fps = fps, .frames = {0, std::max<FrameIndex>(frames_in(*seconds, fps), 1)}});
        seconds = seconds_at(clock.frames.end, fps);
    }
    return preset;
}

Source open_preset(const param::Setting& include, const Canvas& offered, Scene& scene) {
    const param::Setting& settings = include[kIncluded];
    if (!settings["source"].has_value()) {
        include.fail(R"(this preset has no "source"; list it among the "effects" instead)");
    }
    const bool repeats = settings["loop"].kind != param::Kind::Flag;
    std::shared_ptr<const param::Setting> chosen;
    if (has_auto_loop(settings)) {
        chosen = std::make_shared<const param::Setting>(with_loop_chosen(settings, offered, scene));
    }
    Included preset = repeats ? open_loop(chosen ? *chosen : settings, offered, scene)
                              : Included(settings, offered, scene);
    preset.owned_settings = chosen;
    Source source = preset.source;
    source.draw = std::bind_front(repeats ? draw_repeated : draw_once, preset);
    return source;
}

param::Setting read_preset_source(EntryReader& reader, const WrittenEntry& written) {
    return reader.read_include(written, EntryReader::Role::Source);
}

}  // namespace

SourceSpec preset_source() {
    return {
        {.name = "preset",
         .summary = "Another preset's whole picture, as a clip or a layer.",
         .details = "The source takes that preset's size, frame rate, duration and `audio`. The "
                    "preset's `output` is ignored.",
         .example = R"({"type": "preset", "name": "demo", "vars": {"curve": 0.3}})",
         .params = include_params(),
         .read = read_preset_source},
        open_preset,
    };
}

}  // namespace retrofx::effects
