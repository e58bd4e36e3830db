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

/// The box around the see-through area that covers the image's centre.
Rect opening_in(const Image& image, const param::Setting& setting) {
    const Size size = image.size();
    const auto is_open = [&](int x, int y) {
        if (x < 0 || y < 0 || x >= size.width || y >= size.height) return false;
        return (image.format() == PixelFormat::Rgba16 ? image.row<std::uint16_t>(y)[4 * x + 3] >> 8U
                                                      : image.row(y)[4 * x + 3]) < 128;
    };
    const Offset centre{size.width / 2, size.height / 2};
    if (!is_open(centre.x, centre.y)) {
        setting.fail(quote(setting.text()) +
                     " has no opening; make it transparent in the middle, where the screen goes");
    }
    const auto reach = [&](int right, int down) {
        int steps = 1;
        while (is_open(centre.x + steps * right, centre.y + steps * down)) ++steps;
        return steps;
    };
    const Offset corner{centre.x + 1 - reach(-1, 0), centre.y + 1 - reach(0, -1)};
    return {corner, {centre.x + reach(1, 0) - corner.x, centre.y + reach(0, 1) - corner.y}};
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
        if (builder["color"].is_given)
            builder["color"].fail(R"("color" cannot be used with an "image")");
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
                                 "Your own housing: a PNG that is transparent in the middle. The "
                                 "output takes "
                                 "its shape, and the picture is fitted into the opening."),
                     param::color("color", nullptr,
                                  "The plastic's colour. Each style has its own default."),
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
