#include "preset/composition.h"

#include <cmath>

#include <fmt/core.h>

#include "base/limits.h"
#include "effects/frame_rate.h"
#include "effects/named_chains.h"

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

    scene.files_read.insert(path.path());
    const double length = path.location.blame([&] { return media::sound_seconds(path.path()); });
    const double offset = number("offset", 0);
    if (offset >= clock.duration || offset + length <= 0) {
        scene.warnings.push_back(audio.location.prefix("its offset leaves none of the audio"));
        return;
    }
    scene.sound.push_back({.path = path.path(),
                           .skip = std::max(-offset, 0.0),
                           .start = std::max(offset, 0.0),
                           .end = std::min(offset + length, clock.duration),
                           .volume = number("volume", 1),
                           .fade_in = number("fade_in", 0),
                           .fade_out = number("fade_out", 0)});
}

}  // namespace

Composition compose(const Preset& preset, const effects::SizeRule& resize) {
    const Setting& settings = preset.settings;
    Composition result{.scene = {.warnings = preset.warnings, .files_read = preset.files_read}};

    const std::optional<Rational> fps = effects::read_frame_rate(settings["fps"]);
    effects::Canvas canvas;
    canvas.fps = fps.value_or(canvas.fps);
    effects::NamedChains chains(settings["chains"],
                                effects::SizeRule::of(settings["size"]).canvas(canvas));
    canvas.chains = &chains;
    const effects::Chain chain(settings, canvas, result.scene);

    result.size = resize.applied_to(chain.size());
    result.fps = fps.value_or(at_most_60(chain.source().fps.value_or(canvas.fps)));
    result.frame_count = count_frames(settings["duration"], chain.source().seconds, result.fps);

    effects::Clock clock{.fps = result.fps,
                         .frames = {0, result.frame_count},
                         .duration = result.seconds(),
                         .seed = static_cast<Seed>(settings["seed"].number())};
    result.loops = settings["loop"].flag();
    if (result.loops) clock.loop_seconds = clock.duration;

    chains.start(clock, clock.seed, effects::ratio(result.size, chain.size()).y);
    const effects::Picture picture = chain.draw(result.scene, clock, clock.seed, result.size);
    result.grid = picture.grid;
    result.picture =
        effects::resample(result.scene.graph, picture.image, result.size, picture.filter);
    add_audio(settings["audio"], clock, result.scene);
    chains.warn_of_unused(result.scene);
    return result;
}

}  // namespace retrofx::preset
