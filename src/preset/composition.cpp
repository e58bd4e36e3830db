#include "preset/composition.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <variant>

#include <fmt/core.h>

#include "base/budget.h"
#include "base/limits.h"
#include "effects/chain/audio_setting.h"
#include "effects/chain/auto_loop.h"
#include "effects/chain/loop.h"
#include "effects/chain/named_chains.h"
#include "effects/chain/trim.h"
#include "graph/texture_budget.h"
#include "preset/animation_timing.h"
#include "preset/chosen_loop.h"
#include "scene/frame_rate.h"

namespace retrofx::preset {
namespace {

using effects::kDefaultSeconds;
using effects::Loop;
using param::Setting;
using scene::frames_in;

constexpr double kMaxDefaultFps = 60;

/// The source's rate is scaled only by integers, which avoids judder.
Rational default_rate(Rational source_fps, int multiple) {
    const auto divisor = static_cast<std::int64_t>(std::ceil(source_fps.value() / kMaxDefaultFps));
    return reduced({source_fps.num * multiple, source_fps.den * divisor});
}

/// The clip's duration, and its position within the untrimmed scene.
struct Length {
    double seconds = 0;  ///< Before rounding to whole frames.
    effects::Trim scene_trim;
    double scene_seconds = 0;
};

/// The duration given by the preset file and the source's trim, ignoring --duration.
std::optional<double> preset_seconds(const Preset& preset, const effects::Source& source) {
    const Setting& duration = preset.settings["duration"];
    if (!duration.has_value() || preset.is_duration_from_flag) return source.seconds;
    if (!preset.is_source_trim_from_flag) return duration.number();
    if (source.seconds) return std::min(duration.number(), *source.seconds);
    return duration.number() - effects::Trim::of(preset.settings["source"], duration.number()).from;
}

Length length_of(const Preset& preset, const effects::Source& source) {
    const std::optional<double> own = preset_seconds(preset, source);
    Length length{.seconds = own.value_or(kDefaultSeconds)};
    if (preset.scene_trim) length.scene_trim = effects::Trim::parse(*preset.scene_trim, own);
    const auto [from, until] = length.scene_trim;
    if (until) length.seconds = *until - from;
    if (preset.is_duration_from_flag) length.seconds = preset.settings["duration"].number();
    length.scene_seconds = own.value_or(std::max(kDefaultSeconds, from + length.seconds));
    return length;
}

/// Compares aspect ratios, allowing for the rounding of either side of `size`.
bool has_same_aspect(Size size, Size shape) {
    const Vec2 scale = scene::ratio(size, shape);
    return std::abs(scale.x - scale.y) <= 0.5 / std::min(shape.width, shape.height) + 1e-9;
}

scene::Choice size_choice(Size size, Size grid) {
    return {.key = "size",
            .value = json::Array{size.width, size.height},
            .message = size == grid ? "Kept the size " + to_string(size)
                                    : fmt::format("Chose the size {}, which is {}x the grid of {}",
                                                  to_string(size), size.height / grid.height,
                                                  to_string(grid)),
            .flag = "--size"};
}

FrameIndex count_frames(const Setting& duration, double seconds, Rational fps) {
    const FrameIndex count = frames_in(seconds, fps);
    if (count == 0 && duration.has_value() && seconds == duration.number()) {
        duration.fail(fmt::format("{} s is less than one frame at {} frames a second", seconds,
                                  to_string(fps)));
    }
    if (count > limits::kFrames) {
        duration.fail(
            fmt::format("{} frames are more than the limit of {}", count, limits::kFrames));
    }
    return std::max<FrameIndex>(count, 1);
}

/// A preset's chain with its source opened, and the resulting frame rate and duration.
struct OpenedChain {
    OpenedChain(const Preset& preset, double lead_seconds, int rate_multiple, scene::Scene& scene)
        : settings(preset.settings),
          explicit_fps(scene::read_frame_rate(settings["fps"])),
          canvas{.fps = explicit_fps.value_or(scene::Canvas().fps),
                 .chains = &chains,
                 .analyses = preset.analyses.get(),
                 .lead_seconds = lead_seconds,
                 .seed = static_cast<Seed>(settings["seed"].number())},
          chains(settings["chains"], scene::SizeRule::of(settings["size"]).canvas(canvas)),
          chain(settings, canvas, scene),
          fps(explicit_fps.value_or(
              default_rate(chain.source().fps.value_or(canvas.fps), rate_multiple))),
          length(length_of(preset, chain.source())),
          frame_count(count_frames(settings["duration"], length.seconds, fps)) {}

    const Setting& settings;
    std::optional<Rational> explicit_fps;
    scene::Canvas canvas;
    effects::NamedChains chains;
    effects::Chain chain;
    Rational fps;
    Length length;
    FrameIndex frame_count;
};

/// The duration of a loop's crossfade. It depends on the clip's duration, which for footage depends
/// on the crossfade, so the source is opened an extra time to measure it.
double lead_seconds(const Preset& preset, Loop& loop, int rate_multiple) {
    if (!loop.fades()) return 0;
    scene::Scene unused;
    const OpenedChain whole(preset, 0, rate_multiple, unused);
    const bool is_duration_kept =
        preset.is_duration_from_flag ||
        (preset.settings["duration"].has_value() && !preset.is_source_trim_from_flag);
    const bool is_cut_from_source = whole.chain.source().seconds && !is_duration_kept;
    return loop.fit_fade(whole.frame_count, whole.fps, is_cut_from_source);
}

/// Composes at the default frame rate times `rate_multiple`. If the multiple is 1 and animation
/// frames would be dropped, it returns the required multiple instead.
std::variant<Composition, int> compose_at(const Preset& preset, const scene::SizeRule& resize,
                                          int rate_multiple) {
    const Setting& settings = preset.settings;
    const Budget budget(settings.location.prefix(""));
    Composition result{.scene = {.warnings = preset.warnings}};
    scene::Scene& scene = result.scene;

    Loop loop(settings["loop"]);
    OpenedChain opened(preset, lead_seconds(preset, loop, rate_multiple), rate_multiple, scene);
    const scene::Clock clock = loop.looped({.fps = opened.fps,
                                            .frames = {0, opened.frame_count},
                                            .duration = seconds_at(opened.frame_count, opened.fps),
                                            .seed = static_cast<Seed>(settings["seed"].number())});
    result.size = resize.applied_to(opened.chain.size(), opened.chain.grid());
    if (resize.is_auto() ||
        (!resize.changes_size() && scene::SizeRule::of(settings["size"]).is_auto())) {
        scene.state(size_choice(result.size, opened.chain.grid()));
    }
    result.analysis = opened.chain.source().analysis;
    scene.preset = settings.location.origin ? settings.location.origin->name : "";
    scene.output = result.size;
    scene.has_preset_shape = has_same_aspect(result.size, opened.chain.size());
    if (settings["aspect"].has_value() && !scene.has_preset_shape) {
        scene.warnings.push_back(settings["aspect"].location.prefix(
            "the size " + to_string(result.size) +
            " overrides this aspect; give only one side, as in --size 720x"));
    }
    result.fps = clock.fps;
    result.frame_count = clock.frames.end;
    result.loops = loop.is_on();
    result.fade_frames = clock.lead;
    const effects::Trim& trim = opened.length.scene_trim;
    const std::optional<media::TimeMap>& footage_speed = opened.chain.source().footage_speed;
    result.source_timing = {
        .start = footage_speed ? opened.chain.source().analysis->clip().from : trim.from,
        .speed = footage_speed.value_or(1),
        .bounces = clock.turn.has_value()};

    scene::Clock scene_clock = clock.trimmed(trim.from, trim.until);
    if (preset.scene_trim) scene_clock.duration = opened.length.scene_seconds;
    opened.chains.start(scene_clock, clock.seed, scene::ratio(result.size, opened.chain.size()).y);
    const scene::Picture picture = opened.chain.draw(scene, scene_clock, clock.seed, result.size);
    if (!opened.explicit_fps) {
        const AnimationTiming timing(scene.footage, opened.fps, opened.frame_count,
                                     opened.length.seconds);
        const int needed = rate_multiple == 1 ? timing.rate_multiple() : 1;
        if (needed > 1) return needed;
        result.timestamps = timing.timestamps(clock.turn);
    }
    result.grid = picture.grid;
    const effects::Source& source = opened.chain.source();
    result.has_default_size = !resize.changes_size() && opened.chain.has_default_size();
    result.has_video_rate = !opened.explicit_fps && source.has_video_rate && rate_multiple == 1;
    const Setting* grid = settings["source"].find("grid");
    result.may_hide_grid =
        source.analysis && grid != nullptr && !grid->has_value() && picture.grid == source.grid;
    result.picture = scene::resample(scene.graph, picture.image, result.size, picture.filter);
    if (clock.turn || clock.lead > 0) {
        const graph::Graph open = std::exchange(scene.graph, {});
        result.picture = effects::close_picture(open, result.picture, scene.graph, clock);
    }
    settings.location.blame([&] {
        check_texture_budget(scene.graph, result.picture, {0, result.frame_count});
    });
    for (const auto& paint : std::exchange(scene.paintings, {})) paint(scene);
    const effects::AudioPlacement placement{.lead = seconds_at(clock.lead, clock.fps),
                                            .end = result.seconds()};
    const media::Audio music =
        effects::read_audio(settings["audio"], effects::TrackInsert::AfterEffects, picture.audio,
                            scene_clock, placement, scene.warnings);
    result.audio = effects::close_audio(trim.cut(picture.audio, scene_clock), music, clock);
    opened.chains.warn_of_unused(scene);
    return result;
}

}  // namespace

graph::PreRoll Composition::pre_roll() const {
    if (!loops || fade_frames > 0) return {.first = -fade_frames};
    return {.frames = frame_count, .first = -std::max(frame_count, scene.settling)};
}

Composition compose(const Preset& preset, const scene::SizeRule& resize) try {
    if (effects::has_auto_loop(preset.settings)) return compose_with_loop_chosen(preset, resize);
    // Layers open their sources only when drawn, and drawing needs a frame rate, so the first
    // attempt may show that a higher rate is needed.
    std::variant<Composition, int> result = compose_at(preset, resize, 1);
    if (const int* multiple = std::get_if<int>(&result)) {
        result = compose_at(preset, resize, *multiple);
    }
    return std::get<Composition>(std::move(result));
} catch (const InputError& error) {
    blame_flags_for_builtin(error, preset.flags);
    throw;
}

}  // namespace retrofx::preset
