#include "effects/sources/footage/footage.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "effects/chain/trim.h"
#include "effects/sources/footage/frame_blender.h"

namespace retrofx::effects {
namespace {

/// Keeps seeks before the clip's end, even when its timestamps are rounded to milliseconds.
constexpr double kEndMargin = 0.002;

ShownFootage place_in_render(const Clock& clock, const media::MediaInfo& info,
                             const Playback& playback, bool blends) {
    // A clip keeps playing past its duration during the next clip's fade-in.
    const double stated_end = clock.start + clock.duration;
    const bool ends_as_stated = first_frame_from(stated_end, clock.fps) == clock.frames.end;
    // A trim of the chain that shows it may cut off either end.
    const double first_shown = seconds_at(clock.frames.begin, clock.fps);
    const bool starts_hidden =
        clock.start < 0 || first_frame_from(clock.start, clock.fps) < clock.frames.begin;
    const double end = clock.start + playback.seconds();
    // An animation keeps its own delays only if its frames are shown whole, at a steady speed.
    const std::optional<double> speed = blends ? std::nullopt : playback.speed().constant_speed();
    return {
        .frames = clock.frames,
        .start = starts_hidden ? first_shown : clock.start,
        .end = clock.hold ? std::min(end, seconds_at(*clock.hold + 1, clock.fps)) : end,
        .chain_end = ends_as_stated ? stated_end : seconds_at(clock.frames.end, clock.fps),
        .origin =
            clock.start - playback.lead_seconds() - playback.first_second() / speed.value_or(1),
        .speed = speed.value_or(1),
        .starts = speed ? info.frame_starts : nullptr,
    };
}

/// The footage's length depends on its speed, so `duration` in an expression cannot be that length.
/// It is the chain's "duration", or else `length`, the length at normal speed.
media::TimeMap read_speed(const param::Setting& speed, double length, const Canvas& canvas) {
    const auto speed_at = [&](double played) {
        return speed.animated().at({.seconds = played,
                                    .frame = std::floor(played * canvas.fps.value()),
                                    .duration = canvas.duration > 0 ? canvas.duration : length,
                                    .seed = canvas.seed})[0];
    };
    if (speed.animated().depends() != param::Depends::OnTime) return speed_at(0);
    return media::TimeMap::integrated(speed_at, length);
}

}  // namespace

param::Spec color_profile_spec() {
    return param::choice(
        "color_profile", {"auto", "apply", "ignore"},
        "Whether the file's [colour profile](inputs.md#colour) converts it to "
        "sRGB. `auto` ignores it in a mask, a packed image or a shader's texture.");
}

media::ProfileUse profile_use_of(const param::Setting& settings, const Canvas& canvas) {
    const std::string& choice = settings["color_profile"].text();
    const bool ignores = choice == "auto" ? canvas.is_data : choice == "ignore";
    return ignores ? media::ProfileUse::Ignore : media::ProfileUse::Apply;
}

param::Table playback_params() {
    return {
        param::number("speed", {1, 0.01, 100},
                      "The playback speed; 2 is twice as fast. Animate it for a [speed "
                      "ramp](editing.md#speed)."),
        param::choice(
            "interpolation", {"none", "blend"},
            "`blend` mixes neighbouring frames, which smooths slow motion. Where frames would be "
            "skipped, it blurs motion."),
    };
}

media::MediaInfo probe_at(const param::Setting& setting, const std::filesystem::path& path) {
    return setting.location.blame([&] { return media::probe(path); });
}

Playback::Playback(const param::Setting& settings, double clip_seconds, Rational clip_fps,
                   const Canvas& canvas)
    : fps_(clip_fps), end_margin_(std::min(kEndMargin, 0.5 / clip_fps.value())) {
    const Trim part = Trim::of(settings, clip_seconds);
    from_ = part.from;
    until_ = part.until.value_or(clip_seconds);
    speed_ = read_speed(settings["speed"], until_ - from_, canvas);
    lead_ = std::min(canvas.lead_seconds, seconds() / 2);
    speed_ = speed_.from(-lead_);
}

double Playback::time_in_clip(double played) const {
    return clamped(from_ + speed_.source_seconds(lead_ + played));
}

double Playback::clamped(double in_clip) const {
    return std::max(from_, std::min(in_clip, until_ - end_margin_));
}

ImageId add_footage(const Builder& builder, const media::MediaInfo& info, const Playback& playback,
                    const Framing& framing, std::function<ViewReader()> open) {
    const bool blends = builder["interpolation"].text() == "blend";
    builder.scene().footage.push_back(place_in_render(builder.clock(), info, playback, blends));
    const auto open_reader = [=, view = framing.view(), clock = builder.clock(),
                              open = std::move(open),
                              is_opaque = !info.may_be_transparent]() -> graph::Footage::Reader {
        if (blends) return FrameBlender(open(), view, playback, clock, is_opaque);
        return [=, read = open()](FrameIndex frame, Size size) {
            return read(playback.time_in_clip(clock.footage_seconds_at(frame)),
                        view.shrunk_to(size));
        };
    };
    const graph::Footage footage{.size = framing.cells(), .open = open_reader};
    return builder.graph().add({
        .label = builder.settings().type,
        .size = framing.cells(),
        .alpha_mode = info.may_be_transparent ? AlphaMode::Transparent : AlphaMode::Opaque,
        .work = graph::Feed::of(std::make_shared<const graph::Footage>(footage), footage.size),
    });
}

}  // namespace retrofx::effects
