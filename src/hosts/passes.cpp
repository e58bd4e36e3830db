#include "hosts/passes.h"

#include <chrono>
#include <cmath>

#include "base/limits.h"

namespace retrofx::hosts {
namespace {

using graph::AlphaMode;
using graph::ImageId;

ImageId add_copy(const HostContext& host, ImageId image, AlphaMode alpha_mode, PixelFormat format,
                 Rows rows) {
    return host.graph.add({
        .label = host.label,
        .size = host.graph[image].size,
        .alpha_mode = alpha_mode,
        .format = format,
        .work = graph::Stage{.shader = "hosts/copy.glsl",
                             .inputs = {{"input", image, graph::Access::Texture}},
                             .uniforms = {graph::flag("flips", rows == Rows::BottomFirst)},
                             .texelwise = true},
    });
}

}  // namespace

ImageId add_program(const HostContext& host, Size size, PixelFormat format,
                    graph::Program program) {
    if (!limits::allows(size)) {
        host.values.fail("a pass of " + to_string(size) + " is beyond the limit for a picture");
    }
    return host.graph.add({host.label, size, AlphaMode::Data, format, std::move(program)});
}

ImageId add_feedback(const HostContext& host, Size size, PixelFormat format) {
    return host.graph.add({host.label, size, AlphaMode::Data, format, graph::History{}});
}

ImageId delayed(const HostContext& host, ImageId image) {
    const PixelFormat format = host.graph[image].format;
    const ImageId before = host.graph.add(
        {host.label, host.graph[image].size, AlphaMode::Data, format, graph::History{.window = 1}});
    host.graph.keep_for_next_frame(before,
                                   add_copy(host, image, AlphaMode::Data, format, Rows::TopFirst));
    return before;
}

ImageId flipped(const HostContext& host, ImageId image) {
    return add_copy(host, image, AlphaMode::Data, host.graph[image].format, Rows::BottomFirst);
}

ImageId over_black(const HostContext& host, ImageId image) {
    if (host.graph[image].alpha_mode == AlphaMode::Opaque) return image;
    return host.graph.add({
        .label = host.label,
        .size = host.graph[image].size,
        .alpha_mode = AlphaMode::Opaque,
        .work = graph::Stage{.shader = "hosts/over_black.glsl", .inputs = {{"input", image}}},
    });
}

ImageId solid(const HostContext& host, Vec4 color) {
    Image pixel({1, 1});
    for (std::size_t i = 0; i < color.size(); ++i) {
        pixel.bytes()[i] = static_cast<std::uint8_t>(std::lround(255 * color[i]));
    }
    return host.graph.add_still(host.label, std::make_shared<const Image>(std::move(pixel)),
                                AlphaMode::Data);
}

ImageId finished(const HostContext& host, ImageId image, Alpha alpha, Rows rows) {
    return add_copy(host, image,
                    alpha == Alpha::Ignored ? AlphaMode::Opaque : AlphaMode::Transparent,
                    PixelFormat::Rgba8, rows);
}

graph::Signal date_at(const graph::Signal& seconds) {
    namespace chrono = std::chrono;
    constexpr double kDay = 24 * 60 * 60;
    return derive(
        [](double now) {
            const double days = std::floor(now / kDay);
            const chrono::year_month_day date =
                chrono::sys_days(chrono::year(2000) / 1 / 1) + chrono::days(std::lround(days));
            return Vec4{1.0 * static_cast<int>(date.year()),
                        1.0 * static_cast<unsigned>(date.month()),
                        1.0 * static_cast<unsigned>(date.day()), now - days * kDay};
        },
        seconds);
}

}  // namespace retrofx::hosts
