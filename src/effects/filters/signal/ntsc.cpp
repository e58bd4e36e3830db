#include <algorithm>
#include <cmath>
#include <numbers>

#include "effects/filters/signal/video_lines.h"

namespace retrofx::effects {
namespace {

using std::numbers::pi;

struct System {
    double subcarrier_mhz;
    double luma_mhz;
    int max_lines;
};

constexpr System kNtsc{3.579545, 4.2, 480};
constexpr System kPal{4.433619, 5.0, 576};

/// The duration of a console's visible line, whether it has 256 or 320 pixels.
constexpr double kConsoleMicroseconds = 47.7;
constexpr double kConsolePixels = 320;
constexpr double kNoiseRate = 30;
constexpr double kPeakingMhz = 2;

/// The quality of the cable to the receiver.
struct Connection {
    double luma_share;  ///< A fraction of the system's luma bandwidth.
    double noise;
    double ghost;
};

Connection connection_of(const std::string& name) {
    if (name == "rf") return {0.8, 0.04, 0.1};
    return {name == "svideo" ? 1.35 : 1, 0, 0};
}

/// The encoder, cable and decoder. A line has one group of samples per subcarrier cycle.
class Link {
public:
    Link(const Builder& builder, Size grid)
        : builder_(builder),
          is_pal_(builder["system"].text() == "pal"),
          has_own_wire_(builder["connection"].text() == "svideo"),
          system_(is_pal_ ? kPal : kNtsc),
          connection_(connection_of(builder["connection"].text())),
          groups_{cycles_across(grid), std::min(grid.height, system_.max_lines)} {}

    Size groups() const { return groups_; }

    /// Sends the lines, and returns the picture that the receiver shows.
    ImageId carry(VideoLines lines) const {
        const double luma_mhz = system_.luma_mhz * connection_.luma_share;
        const LineFilter band = filter([=](double mhz) { return low_pass(mhz, luma_mhz); });
        const ImageId luma = band.on_samples(builder_, lines.signal);
        const ImageId sent =
            through_cable(stage("effects/signal/ntsc_encode.glsl",
                                {{"luma", luma}, {"lines", lines.signal, Access::Texture}}),
                          0);

        const bool combs = !has_own_wire_ && has_comb();
        const ImageId mixed =
            combs ? stage("effects/signal/ntsc_comb.glsl", {{"input", sent, Access::Texture}})
                  : sent;
        // A notch filter separates luma from chroma by frequency alone, so it must be narrow.
        const ImageId wave =
            subcarrier_band_pass(has_own_wire_ || combs ? 2 : 4).on_samples(builder_, mixed);

        lines.signal =
            stage("effects/signal/ntsc_decode.glsl",
                  {{"input", has_own_wire_ ? through_cable(luma, 1) : sent}, {"wave", wave}});
        if (is_pal_) {
            lines.signal = stage("effects/signal/ntsc_delay_line.glsl",
                                 {{"input", lines.signal, Access::Texture}});
        }
        if (lines.alpha) lines.alpha = band.on_samples(builder_, *lines.alpha);
        return display(builder_, lines, peaking());
    }

private:
    /// Whether there are few enough lines for one field, as a console draws.
    bool has_one_field() const { return groups_.height <= kPal.max_lines / 2; }

    bool has_comb() const {
        const std::string& filter = builder_["filter"].text();
        return filter == "comb" || (filter == "auto" && !has_one_field());
    }

    /// Pixel art uses a console's pixel clock, at which dither blends, unless the line would then
    /// be too long.
    int cycles_across(Size grid) const {
        if (builder_["cycles"].has_value()) return builder_["cycles"].integer();
        const double as_console = kConsoleMicroseconds * grid.width / kConsolePixels;
        const double microseconds =
            std::max(kConsoleMicroseconds, std::min(as_console, line_microseconds(grid)));
        return static_cast<int>(std::lround(microseconds * system_.subcarrier_mhz));
    }

    ImageId stage(std::string shader, std::vector<graph::Input> inputs) const {
        // The subcarrier's phase advances 1/3 cycle per line on a console. In broadcast video it
        // advances 1/2 cycle per line of a field, and the fields interleave.
        const bool is_console = !is_pal_ && has_one_field();
        const double line_turns = is_pal_ ? 0.75 : is_console ? 1.0 / 3 : 0.25;
        const Signal turns = derive([](double cycles) { return cycles - std::floor(cycles); },
                                    builder_.clock().cycles(builder_.signal("crawl")));
        return add_line_stage(builder_,
                              {.shader = std::move(shader),
                               .inputs = std::move(inputs),
                               .uniforms = {{"turns", Type::Float, turns},
                                            {"line_turns", Type::Float, line_turns},
                                            {"lines_apart", Type::Int, is_console ? 1.0 : 2.0},
                                            graph::flag("has_own_wire", has_own_wire_)}});
    }

    ImageId through_cable(ImageId signal, int wire) const {
        const Signal noise = builder_.signal_or("noise", connection_.noise);
        const Signal ghost = builder_.signal_or("ghost", connection_.ghost);
        if (noise.is_always(0) && ghost.is_always(0)) return signal;
        const Signal seed = derive([wire](double shared) { return shared + wire; },
                                   builder_.shader_seed(noise.is_always(0) ? 0 : kNoiseRate));
        return add_line_stage(builder_, {.shader = "effects/signal/ntsc_cable.glsl",
                                         .inputs = {{"input", signal, Access::Texture}},
                                         .uniforms = {{"noise", Type::Float, noise},
                                                      {"ghost", Type::Float, ghost},
                                                      {"seed", Type::Int, seed}}});
    }

    /// The receiver's luma peaking and low-pass filter.
    LineFilter peaking() const {
        const double sharpness = builder_["sharpness"].number();
        const double edge_mhz = 1.15 * system_.luma_mhz * connection_.luma_share;
        const auto response = [=](double mhz) {
            const double peak = std::pow(std::sin(pi / 2 * std::min(mhz / kPeakingMhz, 2.0)), 2);
            return (1 + sharpness * peak) * low_pass(mhz, edge_mhz);
        };
        return filter(response);
    }

    LineFilter filter(const LineFilter::Response& response) const {
        return LineFilter::with_response(response, kSamplesInGroup * system_.subcarrier_mhz, 8, 8);
    }

    /// A band-pass filter with unit gain at the subcarrier and none at DC: the subcarrier times a
    /// raised cosine window `cycles` long.
    static LineFilter subcarrier_band_pass(int cycles) {
        const int half = cycles * kSamplesInGroup / 2;
        LineFilter filter{half - 1, {}};
        for (int delay = 1 - half; delay < half; ++delay) {
            filter.weights.push_back((1 + std::cos(pi * delay / half)) / half *
                                     std::cos(2 * pi * delay / kSamplesInGroup));
        }
        return filter;
    }

    const Builder& builder_;
    bool is_pal_;
    bool has_own_wire_;  ///< Chroma is carried separately (S-Video).
    System system_;
    Connection connection_;
    Size groups_;
};

Picture build_ntsc(const Builder& builder, const Picture& input) {
    const Link link(builder, input.grid);
    Picture shown = input.with(link.carry(scan(builder, input, link.groups())));
    // Sharp scaling would show steps when lines do not match grid rows.
    if (link.groups().height < input.grid.height) shown.filter = Filter::Linear;
    return shown;
}

}  // namespace

EffectSpec ntsc_effect() {
    return {
        {.name = "ntsc",
         .summary = "Encodes and decodes the picture as an analogue NTSC or PAL signal.",
         .details = "Dot crawl, rainbows and blended dither come from the simulated signal, and "
                    "flat colours are unchanged. Each grid row is one line, up to 480, or 576 for "
                    "PAL. Put this effect before `crt`.",
         .example = R"({"type": "ntsc", "connection": "rf"})",
         .params =
             {
                 param::choice(
                     "connection", {"composite", "svideo", "rf"},
                     "The cable type. `svideo` carries chroma separately, so it has no dot crawl "
                     "or rainbows. `rf` is an aerial lead: softer, with noise and a ghost."),
                 param::choice(
                     "filter", {"notch", "comb", "auto"},
                     "The filter that separates chroma from luma. `notch` blends dither. "
                     "`comb` is sharper, but leaves hanging dots on horizontal edges. `auto` is "
                     "`notch` up to 288 lines, and `comb` above, which keeps small text readable."),
                 param::choice("system", {"ntsc", "pal"},
                               "The video standard. `pal` has finer dots, and averages chroma "
                               "between lines."),
                 param::integer(
                     "cycles", {.min = 16, .max = 1024},
                     "Subcarrier cycles across the picture; fewer make every artefact larger. The "
                     "default for NTSC is 171, as on a console, or more for a grid wider than 320.")
                     .constant(),
                 param::number("crawl", {2, -30, 30},
                               "The dot crawl speed, in cycles per second. 0 freezes the dots, "
                               "which makes much smaller files."),
                 param::number("sharpness", {0.25, 0, 2},
                               "The receiver's luma peaking, which adds halos along edges.")
                     .constant(),
                 param::number("saturation", {1, 0, 4}, "The saturation factor; 0 is greyscale."),
                 param::number("tint", {0, -180, 180},
                               "The subcarrier phase error, in degrees. It rotates hues in NTSC, "
                               "and only desaturates in PAL."),
                 param::number(
                     "noise", {.min = 0, .max = 1},
                     "The amount of snow. The default is 0.04 for `rf`, and 0 otherwise."),
                 param::number("ghost", {.min = 0, .max = 1},
                               "The strength of a ghost image to the right. The default is 0.1 for "
                               "`rf`, and 0 otherwise."),
             }},
        build_ntsc,
    };
}

}  // namespace retrofx::effects
