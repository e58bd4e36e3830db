#include "effects/filters/signal/vhs_deck.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/budget.h"
#include "effects/sources/text/text_drawing.h"
#include "graph/retime.h"
#include "media/audio/graph.h"
#include "param/reader.h"
#include "scene/frame_rate.h"

namespace retrofx::effects {
namespace {

constexpr int kSearchSpeed = 5;
constexpr double kPlayLabelSeconds = 1;

std::u32string deck_label(int speed) {
    if (speed == 0) return U"PAUSE";
    if (speed == 1) return U"PLAY ►";
    return speed < 0 ? U"REW ◄◄" : U"FF ►►";
}

}  // namespace

param::Spec VhsDeck::spec() {
    const param::Table press{
        param::choice("press", {"pause", "rewind", "fast-forward"},
                      "The button. A search runs at five times the speed."),
        param::seconds("at", 0, "When it is pressed, in seconds.").constant(),
        param::number("length", {1, 0.01, 3600}, "The seconds until the tape plays again.")
            .constant()};
    return param::list(
        "controls", param::object("", press, ""),
        "Buttons to press, in order. Each shows its noise bars and label, and mutes the audio. "
        "The tape then plays on from where it stopped, and the clip's length does not change. A "
        "tape that runs out holds its last frame.");
}

VhsDeck::VhsDeck(const Builder& builder) : clock_(builder.clock()) {
    const auto start_run = [&](double seconds, int speed) {
        const FrameIndex begin = first_frame_from(clock_.start + seconds, clock_.fps);
        if (begin > clock_.turn.value_or(clock_.frames.end)) return;
        runs_.push_back({begin, position_at(begin), speed});
    };
    double free_from = 0;
    for (const param::Setting& each : builder["controls"].items()) {
        const double at = each["at"].number();
        if (at < free_from - kTimeSlack)
            each.fail("this button is pressed before the previous one is released");
        const std::string& button = each["press"].text();
        start_run(at, button == "pause" ? 0 : button == "rewind" ? -kSearchSpeed : kSearchSpeed);
        free_from = at + each["length"].number();
        start_run(free_from, 1);
        if (at >= clock_.duration)
            builder.warn(fmt::format("the clip ends before the {} at {} s", button, at));
    }
    if (runs_.empty() || runs_.back().speed < 1 || runs_.back().position <= runs_.back().begin)
        return;
    builder.warn(
        fmt::format("the tape has been wound {:.3g} s ahead, so it runs out and the last frame is "
                    "held; pause or rewind for as long",
                    seconds_at(runs_.back().position - runs_.back().begin, clock_.fps)));
}

/// A bounce shows the same frames again in reverse.
FrameIndex VhsDeck::forwards(FrameIndex frame) const {
    return clock_.turn && frame > *clock_.turn ? 2 * *clock_.turn - frame : frame;
}

const VhsDeck::Run* VhsDeck::run_at(FrameIndex frame) const {
    const auto next = std::ranges::upper_bound(runs_, forwards(frame), {}, &Run::begin);
    return next == runs_.begin() ? nullptr : &*std::prev(next);
}

FrameIndex VhsDeck::position_at(FrameIndex frame) const {
    const Run* run = run_at(frame);
    if (run == nullptr) return frame;
    const FrameIndex last =
        std::min(clock_.frames.end - 1, clock_.turn.value_or(clock_.frames.end));
    const FrameIndex position = run->position + run->speed * (forwards(frame) - run->begin);
    return std::max(std::min(position, last), clock_.frames.begin);
}

Signal VhsDeck::speed() const {
    if (runs_.empty()) return 1.0;
    return Signal::animated([*this](FrameIndex frame) {
        return run_at(frame) != nullptr ? run_at(frame)->speed : 1.0;
    });
}

std::vector<FrameRange> VhsDeck::frames_showing(FrameRange positions) const {
    const FrameRange scanned{runs_.front().begin,
                             clock_.turn ? 2 * *clock_.turn + 1 : clock_.frames.end + 1};
    Budget::spend(Cost::SummedFrames, std::max<FrameIndex>(scanned.count(), 0));
    std::vector<FrameRange> ranges;
    if (positions.begin < scanned.begin)
        ranges.push_back({positions.begin, std::min(positions.end, scanned.begin)});
    for (FrameIndex frame = scanned.begin; frame < scanned.end; ++frame) {
        if (!positions.contains(position_at(frame))) continue;
        if (ranges.empty() || ranges.back().end != frame) ranges.push_back({frame, frame});
        ++ranges.back().end;
    }
    return ranges;
}

std::u32string VhsDeck::label_at(FrameIndex frame) const {
    const Run* run = run_at(frame);
    if (run == nullptr) return {};
    const bool has_gone = run->speed == 1 &&
                          seconds_at(forwards(frame) - run->begin, clock_.fps) >= kPlayLabelSeconds;
    return has_gone ? U"" : deck_label(run->speed);
}

ImageId VhsDeck::labelled(const Builder& builder, ImageId image) const {
    static const param::Table table = text_style_params();
    const Size size = builder.graph()[image].size;
    const int shorter = std::min(size.width, size.height);
    const json::Value style =
        json::Object{{"align", "right"}, {"vertical_align", "top"}, {"margin", shorter / 14}};
    param::Scope no_vars;
    param::Setting keys = param::Reader().read_object(
        table, "label", json::located(style, builder["controls"].location), no_vars);
    keys.type = "label";
    const TextContent content{.wording_at =
                                  [*this](FrameIndex frame) {
                                      const std::u32string label = label_at(frame);
                                      return Wording{label, label.size()};
                                  },
                              .is_animated = true,
                              .texts = {deck_label(0), deck_label(1), deck_label(-kSearchSpeed),
                                        deck_label(kSearchSpeed)},
                              .location = keys.location,
                              .default_size = shorter / 11.0};
    const Context context{
        .scene = builder.scene(), .clock = clock_, .canvas = {.size = size, .is_set = true}};
    return over(builder.graph(), draw_text(Builder(context, table, keys, 0), content, size, size),
                image);
}

media::Audio VhsDeck::played_audio(const media::Audio& audio) const {
    const auto seconds = [&](FrameIndex frames) { return seconds_at(frames, clock_.fps); };
    std::vector<media::Audio> parts{
        media::gated(audio, -media::kEndlessSeconds, seconds(runs_.front().begin))};
    for (auto run = runs_.begin(); run != runs_.end(); ++run) {
        if (run->speed != 1) continue;
        const double until =
            run + 1 != runs_.end() ? seconds((run + 1)->begin) : media::kEndlessSeconds;
        parts.push_back(media::gated(media::delayed(audio, seconds(run->begin - run->position)),
                                     seconds(run->begin), until));
    }
    return media::mixed(std::move(parts));
}

Picture VhsDeck::played(const Builder& builder, const Picture& input) const {
    if (runs_.empty()) return input;
    const ImageId moved = graph::copy_retimed(
        builder.graph(), input.image, builder.graph(),
        {.original = [*this](FrameIndex frame) { return position_at(frame); },
         .frames_inside = [this](FrameRange range) { return frames_showing(range); }});
    // The label needs more rows than a small game has.
    const Picture picture = input.with(moved);
    const bool is_coarse = builder.size_of(picture).height < 176;
    Picture result =
        picture.with(labelled(builder, (is_coarse ? builder.at_output(picture) : picture).image));
    result.audio = played_audio(input.audio);
    return result;
}

}  // namespace retrofx::effects
