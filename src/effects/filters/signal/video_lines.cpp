#include "effects/filters/signal/video_lines.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include <fmt/core.h>

#include "base/strings.h"

namespace retrofx::effects {
namespace {

using std::numbers::pi;

// The signal exceeds 0..1, and a CPU reads 32-bit floats faster than half floats.
constexpr PixelFormat kFormat = PixelFormat::RgbaFloat;

/// A bilinear read covers two pixels per axis, and is adequate for slightly more.
constexpr double kMaxPixelsInSample = 3;
constexpr int kDesignFrequencies = 256;

/// Adds an FIR filter stage. `weight_of` returns the GLSL weight for an offset. The sum is
/// unrolled, so that the compiler drops zero terms.
template <typename Function>
ImageId add_filter(const Builder& builder, ImageId image, int first, int last, Function weight_of) {
    std::string terms = "#define TERMS";
    for (int offset = first; offset <= last; ++offset) {
        terms += fmt::format(" TERM({}, {})", offset, weight_of(offset));
    }
    return add_line_stage(builder, {.shader = "effects/signal/video_filter.glsl",
                                    .prelude = terms + '\n',
                                    .inputs = {{"input", image, Access::Texture}}});
}

int behind_of(const LineFilter& filter) {
    return static_cast<int>(filter.weights.size()) - 1 - filter.ahead;
}

std::string weight_at(const LineFilter& filter, int delay) {
    const bool is_within = delay >= -filter.ahead && delay <= behind_of(filter);
    return fmt::format("{:.7f}", is_within ? filter.weights[delay + filter.ahead] : 0.0);
}

}  // namespace

double line_microseconds(Size picture) {
    return kLineMicroseconds * std::clamp(0.75 * picture.width / picture.height, 0.75, 2.0);
}

VideoLines scan(const Builder& builder, const Picture& picture, Size groups,
                std::optional<ImageId> shifts) {
    const Size size = builder.size_of(picture);
    const auto readable = [](int pixels, int samples) {
        return pixels > kMaxPixelsInSample * samples ? 2 * samples : pixels;
    };
    const ImageId image = resample(builder.graph(), picture.image,
                                   {readable(size.width, kSamplesInGroup * groups.width),
                                    readable(size.height, groups.height)},
                                   picture.filter);

    const auto plane = [&](const char* name) {
        return builder.add(
            groups, AlphaMode::Data,
            {.shader = "effects/signal/video_scan.glsl",
             .prelude = fmt::format("#define PLANE {}\n", name),
             .inputs = {{"input", image, Access::Texture},
                        {"shifts", shifts.value_or(image), Access::Texture}},
             .uniforms = {graph::flag("has_shifts", shifts.has_value()),
                          graph::flag("is_linear", picture.filter == Filter::Linear)},
             .texelwise = true},
            kFormat);
    };
    VideoLines lines{plane("luma_of"), plane("chroma_of")};
    if (builder.alpha_mode_of(picture) != AlphaMode::Opaque) lines.alpha = plane("alpha_of");
    return lines;
}

ImageId display(const Builder& builder, const VideoLines& lines) {
    const Size groups = builder.graph()[lines.luma].size;
    return builder.add({kSamplesInGroup * groups.width, groups.height},
                       lines.alpha ? AlphaMode::Transparent : AlphaMode::Opaque,
                       {.shader = "effects/signal/video_display.glsl",
                        .inputs = {{"luma", lines.luma, Access::Texture},
                                   {"chroma", lines.chroma, Access::Texture},
                                   {"alpha", lines.alpha.value_or(lines.luma), Access::Texture}},
                        .uniforms = {graph::flag("has_alpha", lines.alpha.has_value())},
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
    return filter;
}

ImageId LineFilter::on_samples(const Builder& builder, ImageId image) const {
    const auto in_groups = [](int samples) {
        return (samples + kSamplesInGroup - 1) / kSamplesInGroup;
    };
    const auto matrix = [&](int offset) {
        std::vector<std::string> numbers;
        for (int from = 0; from < kSamplesInGroup; ++from) {
            for (int to = 0; to < kSamplesInGroup; ++to) {
                numbers.push_back(weight_at(*this, to - from - kSamplesInGroup * offset));
            }
        }
        return fmt::format("mat4({})", join(numbers, ", "));
    };
    return add_filter(builder, image, -in_groups(behind_of(*this)), in_groups(ahead), matrix);
}

ImageId LineFilter::on_groups(const Builder& builder, ImageId image) const {
    return add_filter(builder, image, -behind_of(*this), ahead,
                      [&](int offset) { return weight_at(*this, -offset); });
}

double low_pass(double mhz, double edge_mhz) {
    return 1 / (1 + std::pow(mhz / edge_mhz, 6));
}

}  // namespace retrofx::effects
