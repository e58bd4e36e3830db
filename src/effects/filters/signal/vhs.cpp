#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>
#include <variant>
#include <vector>

#include <fmt/core.h>

#include "effects/filters/signal/redrawn.h"
#include "effects/filters/signal/vhs_deck.h"
#include "effects/filters/signal/vhs_transport.h"
#include "effects/filters/signal/video_lines.h"

namespace retrofx::effects {
namespace {

using Complex = std::complex<double>;
using std::numbers::pi;

constexpr int kMaxLines = 480;
constexpr double kMaxRinging = 2;
constexpr double kMaxShrinkage = 4;
constexpr double kSampleMhz = 9.6;
constexpr double kEmphasisMicroseconds = 0.4;
constexpr double kEmphasisGain = 2.5;

/// A tape speed's properties. Bandwidths are at half gain (-6 dB).
struct Speed {
    double luma_mhz;
    double chroma_mhz;
    double roughness;
};

Speed speed_of(const std::string& name) {
    if (name == "ep") return {1.6, 0.3, 1.7};
    if (name == "lp") return {2.0, 0.38, 1.3};
    return {2.4, 0.45, 1};
}

/// Each copy passes through the same filters again, and adds its own noise.
Speed after_copying(Speed speed, double generations) {
    return {speed.luma_mhz / std::pow(generations, 0.25), speed.chroma_mhz / std::sqrt(generations),
            speed.roughness * std::sqrt(generations)};
}

/// Takes every other line from the previous frame, as an interlaced picture has two moments in it.
ImageId woven(const Builder& builder, ImageId lines) {
    constexpr double kMinFieldRate = 45;
    const Clock& clock = builder.clock();
    graph::Node past = builder.graph()[lines];
    past.work = graph::History{.window = 1};
    const ImageId before = builder.graph().add(std::move(past));
    const ImageId fresh =
        add_line_stage(builder, {.shader = "core/copy.glsl", .inputs = {{"input", lines}}});
    builder.graph().keep_for_next_frame(before, fresh);
    const Signal pairs =
        clock.cycles(clock.fps.value() > kMinFieldRate ? clock.fps.value() / 2 : 0.0);
    const Signal field = derive(
        [](double each) { return std::floor(2 * (each - std::floor(each + 1e-6)) + 1e-5); }, pairs);
    return add_line_stage(builder, {.shader = "effects/signal/vhs_fields.glsl",
                                    .inputs = {{"fresh", fresh}, {"before", before}},
                                    .uniforms = {{"field", Type::Int, field}}});
}

/// A tall picture has more lines, so that they are as far apart as on a wide one of its width.
int max_tape_lines(Size grid) {
    return static_cast<int>(kMaxLines * std::clamp(1.0 * grid.height / grid.width, 1.0, 2.0));
}

/// A low-resolution grid repeats its rows, as a console does in the two fields.
Size groups_for(Size grid) {
    const double samples = line_microseconds(grid) * kSampleMhz;
    const int max = max_tape_lines(grid);
    const int lines = grid.height > max ? max : grid.height * (max / grid.height);
    return {static_cast<int>(std::lround(samples / kSamplesInGroup)), lines};
}

/// How many times smaller than a full tape the picture is shown, or 1 if it is not smaller.
double shrinkage_of(const Picture& picture) {
    const double samples = line_microseconds(picture.grid) * kSampleMhz;
    const double ratio = std::sqrt(samples * max_tape_lines(picture.grid) /
                                   static_cast<double>(picture.output.area()));
    return std::clamp(ratio, 1.0, kMaxShrinkage);
}

/// Fewer samples widen the blur, ringing, bleed and grain. They make up only part of the shrinkage,
/// so that the picture stays readable. No line is thinner than an output row.
Size coarsened(Size groups, double shrinkage, Size output) {
    return {static_cast<int>(std::lround(groups.width / std::sqrt(shrinkage))),
            std::min(groups.height, output.height)};
}

/// The gain left after box-filtered sampling and linear interpolation.
double sampling_gain(double mhz, double sample_mhz) {
    const double angle = pi * mhz / sample_mhz;
    return std::pow(std::sin(angle) / angle, 3);
}

/// The pre-emphasis response. De-emphasis on playback turns tape noise into streaks.
Complex emphasis(double mhz) {
    const Complex s(0, 2 * pi * mhz * kEmphasisMicroseconds);
    return (1.0 + s) / (1.0 + s / kEmphasisGain);
}

/// The deck's sharpener is a tuned circuit, so it rings longer after an edge than before it.
Complex sharpener(double mhz, double peak_mhz, double amount) {
    constexpr double kQuality = 1.2;
    const Complex s(0, mhz / peak_mhz);
    const Complex resonance = s / kQuality / (1.0 + s / kQuality + s * s);
    return 1.0 + amount * (resonance + resonance.real());
}

LineFilter chroma_filter(const Speed& speed, double delay_microseconds) {
    constexpr double kGroupMhz = kSampleMhz / kSamplesInGroup;
    const auto response = [&](double mhz) {
        const double gain = std::exp2(-std::pow(mhz / speed.chroma_mhz, 2));
        return std::polar(gain / sampling_gain(mhz, kGroupMhz), -2 * pi * mhz * delay_microseconds);
    };
    const int reach = static_cast<int>(std::ceil(0.5 * kGroupMhz / speed.chroma_mhz));
    const int delay = static_cast<int>(std::lround(delay_microseconds * kGroupMhz));
    return LineFilter::with_response(response, kGroupMhz, std::max(reach - delay, 0),
                                     reach + delay);
}

/// The picture, with the effects before the tape computed at about the tape's size.
Picture at_tape_size(const Builder& builder, const Picture& picture, Size groups) {
    // A shifted line is read between pixels, so spare columns keep it sharp.
    constexpr double kPixelsInSample = 4.0 / 3;
    const graph::Node& node = builder.graph()[picture.image];
    const auto* stage = std::get_if<graph::Stage>(&node.work);
    const Size size =
        larger(smaller(scaled(groups, {kPixelsInSample * kSamplesInGroup, 1}), node.size),
               scaled(node.size, {1 / kMaxPixelsInSample, 1 / kMaxPixelsInSample}));
    // A mix draws the picture at its full size too.
    const bool saves_work = stage != nullptr && !stage->texelwise &&
                            builder.signal("mix").is_always(1) &&
                            2 * size.area() <= node.size.area();
    return saves_work ? picture.with(redrawn(builder, picture.image, size)) : picture;
}

Picture build_vhs(const Builder& builder, const Picture& original) {
    const VhsDeck deck(builder);
    const Picture input = deck.played(builder, original);
    const double generations = builder["generations"].number();
    const Speed speed = after_copying(speed_of(builder["speed"].text()), generations);
    const double shrinkage = builder["keep_visible"].flag() ? shrinkage_of(input) : 1;
    Size groups = groups_for(input.grid);
    if (shrinkage > 1) {
        groups = coarsened(groups, shrinkage, input.output);
        builder.scene().state(
            {.key = "tape",
             .value = groups.height,
             .message = fmt::format("Coarsened the tape to {} lines, so that its faults show",
                                    groups.height),
             .flag = "--size"});
    }
    const VhsTransport transport(builder, groups.height, speed.roughness, shrinkage, deck.speed());
    const ImageId table = transport.add_table(builder.graph());
    const auto on_tape = [&](const char* shader, std::vector<graph::Input> inputs) {
        inputs.push_back({"lines", table, Access::Texture});
        return add_line_stage(
            builder,
            {.shader = shader,
             .inputs = std::move(inputs),
             .uniforms = {{"roughness", Type::Float, speed.roughness},
                          {"seed", Type::Int, builder.shader_seed(VhsTransport::kFrameRate)}}});
    };

    // Recording and playing each take half of the loss.
    const auto band = [&](double mhz) { return std::sqrt(low_pass(mhz, speed.luma_mhz)); };
    const double ringing =
        std::min(builder["ringing"].number() * shrinkage * std::sqrt(generations), kMaxRinging);
    const LineFilter record = LineFilter::with_response(
        [&](double mhz) { return band(mhz) * emphasis(mhz) / sampling_gain(mhz, kSampleMhz); },
        kSampleMhz, 4, 8);
    const LineFilter play = LineFilter::with_response(
        [&](double mhz) {
            return band(mhz) / emphasis(mhz) * sharpener(mhz, 0.5 * speed.luma_mhz, ringing);
        },
        kSampleMhz, 8, 16);

    const bool is_low = builder["resolution"].text() == "low";
    VideoLines lines =
        scan(builder, is_low ? at_tape_size(builder, input, groups) : input, groups, table);
    if (builder["fields"].flag()) {
        lines.signal = woven(builder, lines.signal);
        if (lines.alpha) lines.alpha = woven(builder, *lines.alpha);
    }
    const ImageId luma = on_tape("effects/signal/vhs_luma.glsl",
                                 {{"input", record.on_samples(builder, lines.signal)}});
    lines.signal = on_tape("effects/signal/vhs_chroma.glsl",
                           {{"input", lines.signal, Access::Texture}, {"luma", luma}});
    if (lines.alpha) lines.alpha = record.on_samples(builder, *lines.alpha);
    const LineFilter chroma =
        chroma_filter(speed, builder["chroma_delay"].number() * std::sqrt(generations));
    return {.image = display(builder, lines, play, chroma),
            .grid = input.grid,
            .output = input.output,
            .filter = Filter::Linear,
            .audio = input.audio,
            .tracking_fault = transport.fault_severity(builder.clock().frames)};
}

}  // namespace

EffectSpec vhs_effect() {
    return {
        {.name = "vhs",
         .summary = "Records the picture on a VHS tape, and plays it back.",
         .details = "The effect uses at most 480 lines, or more on a tall picture, so without "
                    "`keep_visible` it looks the "
                    "same on any grid and at "
                    "any size. Tracking faults occur only with `at` or `every`. Put `ntsc` before "
                    "it to add dot crawl.",
         .example = R"({"type": "vhs", "speed": "lp", "at": [1, 2.5]})",
         .params =
             {
                 param::choice(
                     "speed", {"sp", "lp", "ep"},
                     "The tape speed. Luma bandwidth is 2.4, 2 or 1.6 MHz, and chroma 0.45, 0.38 "
                     "or 0.3 MHz. Slower tape also has more noise, wobble and dropouts."),
                 param::number("ringing", {0.3, 0, kMaxRinging},
                               "The deck's sharpening, which draws halos beside edges.")
                     .constant(),
                 param::number("chroma_delay", {0.35, 0, 3},
                               "How far colour lags to the right, in microseconds; a line of a 4:3 "
                               "picture lasts 52.6.")
                     .constant(),
                 param::number("saturation", {0.85, 0, 4},
                               "The saturation factor; 1 is unchanged."),
                 param::number("fade", {0.1, 0, 1},
                               "Loss of contrast from ageing, mostly as lifted blacks."),
                 param::number(
                     "noise", {0.3, 0, 2},
                     "The amount of streaky luma noise. It increases file size the most."),
                 param::number("chroma_noise", {0.3, 0, 2}, "The amount of blotchy colour noise."),
                 param::number("wobble", {0.3, 0, 10},
                               "The amount of time-base error, which makes vertical edges waver."),
                 param::number("head_switching", {0.5, 0, 2},
                               "How far head switching shifts the bottom few lines sideways."),
                 param::number("dropouts", {2, 0, 1000},
                               "The average number of dropouts (white streaks) per second."),
                 Schedule::at_spec("When tracking faults start, in seconds."),
                 param::number("every", {.min = 0.05, .max = 1e6},
                               "Seconds from one tracking fault to the next, on average.")
                     .constant(),
                 param::number("length", {0.8, 0.01, 60},
                               "The duration of a tracking fault, in seconds.")
                     .constant(),
                 param::number("tracking", {0.6, 0, 1}, "The severity of tracking faults."),
                 param::integer("generations", {1, 1, 8},
                                "1 is the original tape, 2 a copy of it, and so on. Each copy is "
                                "softer and noisier, and its colour bleeds further.")
                     .constant(),
                 param::flag(
                     "fields", false,
                     "Interlaces: every other line is one frame older, so moving edges comb."),
                 VhsDeck::spec(),
                 param::flag(
                     "keep_visible", false,
                     "Coarsens the tape when the picture is shown with fewer pixels than a tape "
                     "has, so that its bleed, ringing, wobble and grain stay visible."),
                 param::choice(
                     "resolution", {"full", "low"},
                     "`low` computes the effects before this one at the tape's size, which is much "
                     "faster on large footage. Patterns finer than the tape, such as scanlines, "
                     "fade."),
             }},
        build_vhs,
    };
}

}  // namespace retrofx::effects
