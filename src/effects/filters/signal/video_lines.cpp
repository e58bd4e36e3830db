#include "effects/filters/signal/video_lines.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <variant>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace retrofx::effects {
namespace {

using std::numbers::pi;

// The signal exceeds 0..1, and a CPU reads 32-bit floats faster than half floats.
constexpr PixelFormat kFormat = PixelFormat::RgbaFloat;

constexpr int kDesignFrequencies = 256;
/// The largest change in a step response, from black to white, that dropping a tap may make.
constexpr double kMaxStepError = 0.005;

/// Defines TERMS, an unrolled sum, so that the compiler drops zero terms. `weight_of` returns the
/// GLSL weight for an offset.
template <typename Function>
std::string terms_macro(int first, int last, Function weight_of) {
    std::string terms = "#define TERMS";
    for (int offset = first; offset <= last; ++offset) {
        terms += fmt::format(" TERM({}, {})", offset, weight_of(offset));
    }
    return terms + '\n';
}

int behind_of(const LineFilter& filter) {
    return static_cast<int>(filter.weights.size()) - 1 - filter.ahead;
}

double weight_at(const LineFilter& filter, int delay) {
    const bool is_within = delay >= -filter.ahead && delay <= behind_of(filter);
    return is_within ? filter.weights[delay + filter.ahead] : 0.0;
}

/// Adds each small outer tap to its neighbour, which changes the step response at only one sample.
LineFilter without_tails(LineFilter filter) {
    std::vector<double>& weights = filter.weights;
    while (filter.ahead > 0 && std::abs(weights.front()) <= kMaxStepError) {
        weights[1] += weights.front();
        weights.erase(weights.begin());
        --filter.ahead;
    }
    while (behind_of(filter) > 0 && std::abs(weights.back()) <= kMaxStepError) {
        weights[weights.size() - 2] += weights.back();
        weights.pop_back();
    }
    return filter;
}

/// The terms that filter chroma, and then interpolate it between the centres of groups.
std::string chroma_terms(const LineFilter& filter) {
    return terms_macro(-behind_of(filter) - 1, filter.ahead + 1, [&](int offset) {
        std::vector<double> weights(kSamplesInGroup);
        for (int sample = 0; sample < kSamplesInGroup; ++sample) {
            const double from_centre = (sample + 0.5) / kSamplesInGroup - 0.5;
            for (int group = -1; group <= 1; ++group) {
                weights[sample] += std::max(1 - std::abs(from_centre - group), 0.0) *
                                   weight_at(filter, group - offset);
            }
        }
        return fmt::format("vec4({:.7f})", fmt::join(weights, ", "));
    });
}

/// Shrinks a picture before it is sampled. Footage that the CPU can shrink keeps only the pixels
/// that are read, which are twice as many if lines shift and so are read between pixels. Shrinking
/// anything else takes a pass, so it is done only where a bilinear read would skip pixels.
ImageId shrunk_to_scan(graph::Graph& graph, const Picture& picture, Size samples, bool has_shifts) {
    const Size size = graph[picture.image].size;
    const Size read = smaller(size, scaled(samples, {has_shifts ? 2.0 : 1.0, 1}));
    const ImageId shrunk = resample(graph, picture.image, read, picture.filter);
    if (std::holds_alternative<graph::Feed>(graph[shrunk].work)) return shrunk;

    const auto readable = [](int pixels, int count) {
        return pixels > kMaxPixelsInSample * count ? 2 * count : pixels;
    };
    return resample(graph, picture.image,
                    {readable(size.width, samples.width), readable(size.height, samples.height)},
                    picture.filter);
}

}  // namespace

double line_microseconds(Size picture) {
    return kLineMicroseconds * std::clamp(0.75 * picture.width / picture.height, 0.75, 2.0);
}

VideoLines scan(const Builder& builder, const Picture& picture, Size groups,
                std::optional<ImageId> shifts) {
    const Size samples{kSamplesInGroup * groups.width, groups.height};
    const ImageId image = shrunk_to_scan(builder.graph(), picture, samples, shifts.has_value());
    const bool is_exact = builder.graph()[image].size == samples && !shifts;

    const auto plane = [&](const char* name) {
        return builder.add(
            groups, AlphaMode::Data,
            {.shader = "effects/signal/video_scan.glsl",
             .prelude = fmt::format("#define PLANE {}\n", name),
             .inputs = {{"input", image, Access::Texture},
                        {"shifts", shifts.value_or(image), Access::Texture}},
             .uniforms = {graph::flag("has_shifts", shifts.has_value()),
                          graph::flag("is_exact", is_exact),
                          graph::flag("is_linear", picture.filter == Filter::Linear)},
             .texelwise = true},
            kFormat);
    };
    VideoLines lines{plane("signal_of")};
    if (builder.alpha_mode_of(picture) != AlphaMode::Opaque) lines.alpha = plane("alpha_of");
    return lines;
}

ImageId display(const Builder& builder, const VideoLines& lines, const LineFilter& luma,
                const LineFilter& chroma) {
    const ImageId filtered = luma.on_samples(builder, lines.signal);
    const ImageId alpha = lines.alpha ? luma.on_samples(builder, *lines.alpha) : filtered;
    // The conversion runs once a group, which leaves one read for the pass that is four times as
    // wide.
    const ImageId colors = add_line_stage(
        builder,
        {.shader = "effects/signal/video_rgb.glsl",
         .prelude = chroma_terms(chroma),
         .inputs = {{"lines", lines.signal, Access::Texture}, {"luma", filtered}, {"alpha", alpha}},
         .uniforms = {graph::flag("has_alpha", lines.alpha.has_value())}});
    const Size groups = builder.graph()[colors].size;
    return builder.add({kSamplesInGroup * groups.width, groups.height},
                       lines.alpha ? AlphaMode::Transparent : AlphaMode::Opaque,
                       {.shader = "effects/signal/video_display.glsl",
                        .inputs = {{"colors", colors, Access::Texture},
                                   {"alpha", lines.alpha ? alpha : colors, Access::Texture}},
                        .texelwise = true});
}

ImageId add_line_stage(const Builder& builder, graph::Stage stage) {
    const Size size = builder.graph()[stage.inputs.front().image].size;
    stage.texelwise = true;
    return builder.add(size, AlphaMode::Data, std::move(stage), kFormat);
}

LineFilter LineFilter::with_response(const Response& response, double sample_mhz, int ahead,
                                     int behind) {
    LineFilter filter{ahead, {}};
    for (int delay = -ahead; delay <= behind; ++delay) {
        double weight = 0;
        for (int i = 0; i < kDesignFrequencies; ++i) {
            const double turns = 0.5 * (i + 0.5) / kDesignFrequencies;
            weight +=
                std::real(response(turns * sample_mhz) * std::polar(1.0, 2 * pi * turns * delay));
        }
        // The window reduces ripple from truncating the filter.
        const double reach = delay < 0 ? -delay / (ahead + 1.0) : delay / (behind + 1.0);
        filter.weights.push_back(weight * (1 - std::pow(reach, 4)));
    }
    const double sum = std::accumulate(filter.weights.begin(), filter.weights.end(), 0.0);
    for (double& weight : filter.weights) weight /= sum;
    return without_tails(filter);
}

ImageId LineFilter::on_samples(const Builder& builder, ImageId image) const {
    const auto in_groups = [](int samples) {
        return (samples + kSamplesInGroup - 1) / kSamplesInGroup;
    };
    const auto matrix = [&](int offset) {
        std::vector<double> numbers;
        for (int from = 0; from < kSamplesInGroup; ++from) {
            for (int to = 0; to < kSamplesInGroup; ++to) {
                numbers.push_back(weight_at(*this, to - from - kSamplesInGroup * offset));
            }
        }
        return fmt::format("mat4({:.7f})", fmt::join(numbers, ", "));
    };
    return add_line_stage(
        builder, {.shader = "effects/signal/video_filter.glsl",
                  .prelude = terms_macro(-in_groups(behind_of(*this)), in_groups(ahead), matrix),
                  .inputs = {{"input", image, Access::Texture}}});
}

double low_pass(double mhz, double edge_mhz) {
    return 1 / (1 + std::pow(mhz / edge_mhz, 6));
}

}  // namespace retrofx::effects
