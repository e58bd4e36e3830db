#include "hosts/passes.h"

#include <chrono>
#include <cmath>

#include "base/limits.h"

namespace retrofx::hosts {
namespace {

using graph::Content;
using graph::ImageId;

ImageId add_copy(const Setup& setup, ImageId image, Content content, PixelFormat format,
                 Rows rows) {
    return setup.graph.add({
        .label = setup.label,
        .size = setup.graph[image].size,
        .content = content,
        .format = format,
        .work = graph::Stage{.shader = "hosts/copy.glsl",
                             .inputs = {{"input", image, graph::Access::Texture}},
                             .uniforms = {graph::flag("flips", rows == Rows::BottomFirst)},
                             .texelwise = true},
    });
}

}  // namespace

ImageId add_program(const Setup& setup, Size size, PixelFormat format, graph::Program program) {
    if (!limits::allows(size)) {
        setup.values.fail("a pass of " + to_string(size) + " is beyond the limit for a picture");
    }
    return setup.graph.add({setup.label, size, Content::Data, format, std::move(program)});
}

ImageId add_feedback(const Setup& setup, Size size, PixelFormat format) {
    return setup.graph.add({setup.label, size, Content::Data, format, graph::History{}});
}

ImageId delayed(const Setup& setup, ImageId image) {
    const PixelFormat format = setup.graph[image].format;
    const ImageId before = setup.graph.add(
        {setup.label, setup.graph[image].size, Content::Data, format, graph::History{.window = 1}});
    setup.graph.keep_for_next_frame(before,
                                    add_copy(setup, image, Content::Data, format, Rows::TopFirst));
    return before;
}

ImageId flipped(const Setup& setup, ImageId image) {
    return add_copy(setup, image, Content::Data, setup.graph[image].format, Rows::BottomFirst);
}

ImageId over_black(const Setup& setup, ImageId image) {
    if (setup.graph[image].content == Content::Opaque) return image;
    return setup.graph.add({
        .label = setup.label,
        .size = setup.graph[image].size,
        .content = Content::Opaque,
        .work = graph::Stage{.shader = "hosts/over_black.glsl", .inputs = {{"input", image}}},
    });
}

ImageId solid(const Setup& setup, Vec4 color) {
    Image pixel({1, 1});
    for (std::size_t i = 0; i < color.size(); ++i) {
        pixel.bytes()[i] = static_cast<std::uint8_t>(std::lround(255 * color[i]));
    }
    return setup.graph.add_still(setup.label, std::make_shared<const Image>(std::move(pixel)),
                                 Content::Data);
}

ImageId finished(const Setup& setup, ImageId image, Alpha alpha, Rows rows) {
    return add_copy(setup, image, alpha == Alpha::Ignored ? Content::Opaque : Content::Transparent,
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
