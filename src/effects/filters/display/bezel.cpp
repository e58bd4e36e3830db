#include <algorithm>
#include <cmath>
#include <map>
#include <memory>

#include "effects/ops/blur.h"
#include "effects/ops/low_resolution.h"
#include "effects/sources/footage/footage.h"
#include "media/read/image/still.h"
#include "scene/fit.h"

namespace retrofx::effects {
namespace {

/// The reflection is blurred from this many rows, by this share of the height.
constexpr int kReflectionRows = 135;
constexpr double kReflectionSigma = 0.022;

struct HousingStyle {
    double screen_share;  ///< The screen's share of the width and of the height.
    double top_share;     ///< The share of the remaining height that is above the screen.
    Vec4 color;
};

const HousingStyle& housing_style(const param::Setting& settings) {
    static const std::map<std::string, HousingStyle> styles{
        {"monitor", {0.85, 0.4, {0.62, 0.59, 0.52, 1}}},
        {"tv", {0.83, 0.29, {0.2, 0.2, 0.215, 1}}},
        {"arcade", {0.86, 0.5, {0.06, 0.06, 0.075, 1}}},
        {"handheld", {0.75, 0.42, {0.76, 0.75, 0.72, 1}}}};
    return styles.at(settings["style"].text());
}

/// Keeps the height, and takes the shape of the user's image if there is one.
Size housing_size(const param::Setting& settings, Size size) {
    const param::Setting& image = settings["image"];
    if (!image.has_value()) return size;
    const Size own = probe_at(image, image.path()).size;
    return scaled(own, Vec2{1, 1} * (1.0 * size.height / own.height));
}

Shape reshape_bezel(const param::Setting& settings, Shape shape) {
    const Size size = housing_size(settings, shape.size);
    return {size, scaled(shape.grid, ratio(size, shape.size)), shape.has_true_grid};
}

Image read_housing(const param::Setting& image) {
    return image.location.blame([&] { return media::read_still(image.path()); });
}

/// Clears the connected area of `is_open` around `start`, and returns its bounding box.
Rect flood(std::vector<bool>& is_open, Size size, Offset start) {
    Offset low = start;
    Offset high = start;
    for (std::vector<Offset> pending{start}; !pending.empty();) {
        const auto [x, y] = pending.back();
        pending.pop_back();
        const std::ptrdiff_t index = std::ptrdiff_t{y} * size.width + x;
        if (x < 0 || y < 0 || x >= size.width || y >= size.height || !is_open[index]) continue;
        is_open[index] = false;
        low = {std::min(low.x, x), std::min(low.y, y)};
        high = {std::max(high.x, x), std::max(high.y, y)};
        pending.insert(pending.end(), {{x, y - 1}, {x, y + 1}, {x - 1, y}, {x + 1, y}});
    }
    return {low, {high.x - low.x + 1, high.y - low.y + 1}};
}

/// The box around the largest see-through area. One that reaches the image's edge may only surround
/// the device, so it is the last resort.
Rect opening_in(const Image& image, const param::Setting& setting) {
    const Size size = image.size();
    std::vector<bool> is_open(size.area());
    for (std::size_t i = 0; i < is_open.size(); ++i) {
        is_open[i] =
            (image.format() == PixelFormat::Rgba16 ? image.row<std::uint16_t>(0)[4 * i + 3] >> 8U
                                                   : image.row(0)[4 * i + 3]) < 128;
    }
    const auto rank = [&](Rect box) {
        const bool is_enclosed = box.corner.x > 0 && box.corner.y > 0 &&
                                 box.corner.x + box.size.width < size.width &&
                                 box.corner.y + box.size.height < size.height;
        return std::pair(is_enclosed && 100 * box.size.area() > size.area(), box.size.area());
    };
    Rect best;
    for (int i = 0; i < size.area(); ++i) {
        if (!is_open[i]) continue;
        const Rect box = flood(is_open, size, {i % size.width, i / size.width});
        if (rank(box) > rank(best)) best = box;
    }
    if (best.size.area() == 0)
        setting.fail(quote(setting.text()) +
                     " has no opening; make it transparent where the screen goes");
    return best;
}

/// The part of the housing that the screen may fill.
Rect opening_of(const param::Setting& settings, Size housing) {
    if (settings["image"].has_value()) {
        const Image image = read_housing(settings["image"]);
        const Rect opening = opening_in(image, settings["image"]);
        const Vec2 scale = ratio(housing, image.size());
        return {{static_cast<int>(std::lround(opening.corner.x * scale.x)),
                 static_cast<int>(std::lround(opening.corner.y * scale.y))},
                scaled(opening.size, scale)};
    }
    const HousingStyle& style = housing_style(settings);
    const Size size = scaled(housing, {style.screen_share, style.screen_share});
    // At even coordinates, the screen's blocks of pixels are those of the housing.
    return {{(housing.width - size.width) / 4 * 2,
             2 * static_cast<int>(style.top_share * (housing.height - size.height) / 2)},
            size};
}

Size bezel_screen_size(const param::Setting& settings, const Picture& picture) {
    const Size opening = opening_of(settings, housing_size(settings, picture.output)).size;
    const Size size = fit_source("contain", picture.output, picture.grid, opening).shown;
    // An LCD's cells are even only at a whole factor.
    const int factor = std::min(size.width / picture.grid.width, size.height / picture.grid.height);
    const bool has_cells = settings["style"].text() == "handheld" && factor >= 2;
    return has_cells ? Size{factor * picture.grid.width, factor * picture.grid.height} : size;
}

Picture build_bezel(const Builder& builder, const Picture& input) {
    const param::Setting& settings = builder.settings();
    const std::optional<Size>& whole = builder.context().whole_output;
    const Size output = whole.value_or(input.output);
    const Size size = housing_size(settings, output);
    Picture screen = input;
    if (!whole) screen.output = bezel_screen_size(settings, input);
    screen = builder.at_output(screen);

    const Rect opening = opening_of(settings, size);
    const Offset within = centred(screen.output, opening.size);
    const Offset corner{opening.corner.x + within.x, opening.corner.y + within.y};
    const std::vector<graph::Uniform> place{
        {"screen_corner", Type::Vec2, Vec2{1.0 * corner.x, 1.0 * corner.y}},
        {"screen_size", Type::Vec2, to_vec2(screen.output)}};

    graph::Stage housing{.shader = "effects/display/bezel_housing.glsl", .uniforms = place};
    housing.uniforms.insert(
        housing.uniforms.end(),
        {{"color", Type::Vec4, builder.signal_or("color", housing_style(settings).color)},
         {"radius_px", Type::Float,
          derive([scale =
                      ratio(screen.output, input.grid).y](double radius) { return radius * scale; },
                 builder.signal_or("corner_radius", input.grid.height / 30.0))}});
    if (builder["image"].has_value()) {
        const ImageId image = builder.graph().add_still(
            "bezel", std::make_shared<const Image>(read_housing(builder["image"])),
            AlphaMode::Transparent);
        housing.prelude = "#define HAS_IMAGE\n";
        housing.inputs = {{"image", resample(builder.graph(), image, size, Filter::Linear)}};
    }

    const ImageId glow = blurred(builder, low_resolution(builder, screen, kReflectionRows),
                                 {.sigma = kReflectionSigma * input.grid.height});
    Picture result = input.with(
        builder.add(size, AlphaMode::Opaque,
                    {.shader = "effects/display/bezel.glsl",
                     .inputs = {{"housing", builder.add(size, AlphaMode::Data, std::move(housing))},
                                {"input", screen.image, Access::Pixel, corner},
                                {"glow", glow, Access::Texture}},
                     .uniforms = place,
                     .stays_in_range = true}));
    result.grid = scaled(input.grid, ratio(size, output));
    result.output = size;
    return result;
}

}  // namespace

EffectSpec bezel_effect() {
    return {
        .entry =
            {.name = "bezel",
             .summary = "Puts the picture in a housing, which reflects the screen's light.",
             .details =
                 "The effects before it draw at the screen's size, so their scanlines stay sharp. "
                 "Give it the "
                 "`curvature` and `corner_radius` of the tube before it. The result is opaque.",
             .example = R"({"type": "bezel", "style": "tv"})",
             .params =
                 {
                     param::choice("style", {"monitor", "tv", "arcade", "handheld"},
                                   "The kind of housing."),
                     param::path("image",
                                 "Your own housing: a PNG with a transparent opening. The output "
                                 "takes its shape, and the picture is fitted into the opening."),
                     param::color("color", nullptr,
                                  "The plastic's colour. Each style has its own default. An "
                                  "`image` replaces the style and its colour."),
                     param::number("reflection", {0.6, 0, 1},
                                   "How much of the screen's light the housing reflects."),
                     param::number("glare", {0.3, 0, 1},
                                   "How much of the room's light the glass reflects."),
                     param::number("curvature", {0, 0, 1},
                                   "How much the opening bulges, as in `crt`."),
                     param::number("corner_radius", {.min = 0, .max = 10000},
                                   "The opening's corner radius, in grid pixels. The default is "
                                   "1/30 of the picture's height.")
                         .in_pixels(),
                 }},
        .build = build_bezel,
        .reshape = reshape_bezel,
        .screen_size = bezel_screen_size,
    };
}

}  // namespace retrofx::effects
