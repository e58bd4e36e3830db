#include "preset/composition.h"

#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "base/budget.h"
#include "base/limits.h"
#include "effects/frame_rate.h"
#include "effects/named_chains.h"
#include "graph/room.h"
#include "preset/loop.h"

namespace retrofx::preset {
namespace {

using param::Setting;

constexpr double kDefaultSeconds = 4;
constexpr double kMostDefaultFps = 60;

/// Dividing by a whole number keeps motion even.
Rational at_most_60(Rational fps) {
    const auto divisor = static_cast<std::int64_t>(std::ceil(fps.value() / kMostDefaultFps));
    return reduced({fps.num, fps.den * divisor});
}

FrameIndex count_frames(const Setting& duration, std::optional<double> own_seconds, Rational fps) {
    const double seconds =
        duration.has_value() ? duration.number() : own_seconds.value_or(kDefaultSeconds);
    const FrameIndex count = std::llround(seconds * fps.value() + kTimeSlack);
    if (count == 0 && duration.has_value()) {
        duration.fail(fmt::format("{} s is less than one frame at {} frames a second", seconds,
                                  to_string(fps)));
    }
    if (count > limits::kFrames) {
        duration.fail(
            fmt::format("{} frames are more than the limit of {}", count, limits::kFrames));
    }
    return std::max<FrameIndex>(count, 1);
}

void add_audio(const Setting& audio, const effects::Clock& clock, effects::Scene& scene) {
    if (!audio.has_value()) return;
    const bool is_only_path = audio.kind == param::Kind::Path;
    const Setting& path = is_only_path ? audio : audio["path"];
    const auto number = [&](std::string_view key, double usual) {
        return is_only_path ? usual : clock.signal(audio[key].moving()).number_at(0);
    };

    const double length = path.location.blame([&] { return media::sound_seconds(path.path()); });
    const double offset = number("offset", 0);
    // Like footage, a track that is playing at time 0 began in a loop's lead.
    const double start = offset > 0 ? offset : -seconds_at(clock.lead, clock.fps);
    const double skip = std::max(-offset, 0.0);
    const double end = std::min(start + length - skip, seconds_at(clock.frames.end, clock.fps));
    if (end <= start) {
        scene.warnings.push_back(audio.location.prefix("its offset leaves none of the audio"));
        return;
    }
    scene.sound.push_back({.path = path.path(),
                           .skip = skip,
                           .start = start,
                           .end = end,
                           .volume = number("volume", 1),
                           .fade_in = number("fade_in", 0),
                           .fade_out = number("fade_out", 0)});
}

/// A preset's chain with its source open, and the rate and length that follow from that.
struct Opened {
    Opened(const Setting& settings, double lead_seconds, effects::Scene& scene)
        : written_fps(effects::read_frame_rate(settings["fps"])),
          canvas{.fps = written_fps.value_or(effects::Canvas().fps),
                 .chains = &chains,
                 .lead_seconds = lead_seconds},
          chains(settings["chains"], effects::SizeRule::of(settings["size"]).canvas(canvas)),
          chain(settings, canvas, scene),
          fps(written_fps.value_or(at_most_60(chain.source().fps.value_or(canvas.fps)))),
          frame_count(count_frames(settings["duration"], chain.source().seconds, fps)) {}

    std::optional<Rational> written_fps;
    effects::Canvas canvas;
    effects::NamedChains chains;
    effects::Chain chain;
    Rational fps;
    FrameIndex frame_count;
};

/// The fade depends on the clip's length, and footage's length on the fade, so the source is
/// opened once more to settle it.
double lead_seconds(const Setting& settings, Loop& loop) {
    if (!loop.fades()) return 0;
    effects::Scene unused;
    const Opened whole(settings, 0, unused);
    const bool is_cut_from_it = !settings["duration"].has_value() && whole.chain.source().seconds;
    return loop.fit_fade(whole.frame_count, whole.fps, is_cut_from_it);
}

}  // namespace

graph::Lap Composition::lap() const {
    if (!loops || fade_frames > 0) return {.first = -fade_frames};
    return {.frames = frame_count, .first = -std::max(frame_count, scene.settling)};
}

Composition compose(const Preset& preset, const effects::SizeRule& resize) {
    const Setting& settings = preset.settings;
    const Budget budget(settings.location.prefix(""));
    Composition result{.scene = {.warnings = preset.warnings}};
    effects::Scene& scene = result.scene;

    Loop loop(settings["loop"]);
    Opened opened(settings, lead_seconds(settings, loop), scene);
    const effects::Clock clock =
        loop.looped({.fps = opened.fps,
                     .frames = {0, opened.frame_count},
                     .duration = seconds_at(opened.frame_count, opened.fps),
                     .seed = static_cast<Seed>(settings["seed"].number())});
    result.size = resize.applied_to(opened.chain.size());
    result.fps = clock.fps;
    result.frame_count = clock.frames.end;
    result.loops = loop.is_on();
    result.fade_frames = clock.lead;

    opened.chains.start(clock, clock.seed, effects::ratio(result.size, opened.chain.size()).y);
    const effects::Picture picture = opened.chain.draw(scene, clock, clock.seed, result.size);
    result.grid = picture.grid;
    result.picture = close_picture(
        scene.graph, effects::resample(scene.graph, picture.image, result.size, picture.filter),
        clock);
    settings.location.blame([&] {
        check_room(scene.graph, result.picture, {0, result.frame_count});
    });
    for (const auto& paint : std::exchange(scene.paintings, {})) paint(scene);
    bounce_sound(scene.sound, clock);
    add_audio(settings["audio"], clock, scene);
    fade_sound(scene.sound, clock);
    opened.chains.warn_of_unused(scene);
    return result;
}

}  // namespace retrofx::preset
