#include "effects/color_tables/palette_setting.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/color.h"
#include "base/error.h"
#include "base/oklab.h"

namespace retrofx::effects {
namespace {

using param::Setting;

std::vector<std::string> builtin_names() {
    std::vector<std::string> names;
    for (const NamedPalette& each : builtin_palettes()) names.push_back(each.name);
    return names;
}

Rgb rgb_of(const Setting& color) {
    const Vec4 value = color.constant();
    if (value[3] != 1) color.fail("a palette's colours must be opaque");
    const auto byte = [](double level) { return static_cast<unsigned>(std::lround(255 * level)); };
    return pack_rgb(byte(value[0]), byte(value[1]), byte(value[2]));
}

Palette as_written(const Setting& colors) {
    if (colors.kind == param::Kind::Choice) {
        return std::ranges::find(builtin_palettes(), colors.text(), &NamedPalette::name)->palette;
    }
    if (colors.kind == param::Kind::List) {
        Palette palette;
        for (const Setting& color : colors.items()) palette.colors.push_back(rgb_of(color));
        return palette;
    }
    if (!colors.path().has_extension()) {
        const std::string name = colors.path().filename();
        colors.fail("there is no palette " + quote(name) + suggest(name, builtin_names()));
    }
    return {colors.location.blame([&] { return read_palette_file(colors.path()); })};
}

Palette fitted_to(const Builder& builder, const Picture& input) {
    if (input.footage.clips.empty()) {
        builder["colors"].fail(
            R"("auto" takes its colours from footage or a still, and this picture shows none; name a palette)");
    }
    std::vector<gif::Pixel> samples;
    for (const auto& clip : input.footage.clips)
        std::ranges::copy(clip->colors(), std::back_inserter(samples));
    Palette palette;
    json::Array stated;
    for (const gif::Pixel pixel : analysis::fit_palette(samples, builder["count"].integer())) {
        palette.colors.push_back(
            pack_rgb(gif::channel(pixel, 0), gif::channel(pixel, 1), gif::channel(pixel, 2)));
        stated.emplace_back(fmt::format("#{:06x}", palette.colors.back()));
    }
    builder.state(builder["colors"], "palette", stated,
                  fmt::format("Took {} colours from the footage", stated.size()));
    return palette;
}

}  // namespace

param::Spec palette_spec() {
    std::vector<std::string> names = builtin_names();
    names.emplace_back("auto");
    return param::one_of(
        "colors",
        {param::choice("", names, ""),
         param::list("", param::color("", nullptr, "").constant(), "").at_least(1),
         param::path("", "")},
        "The palette, of up to 256 colours: a built-in name, a list, a file, or "
        "`auto` to fit one to the footage as it was recorded. A "
        "file is .hex, .gpl, .pal (JASC, RIFF or raw triples), .act, Paint.NET's "
        ".txt, Lospec's .json, or a .png of swatches of any size. `cga` has all 16 colours, "
        "`cga-0` to `cga-2` are its four-colour modes, and `ega` has all 64.");
}

param::Table palette_params() {
    return {
        param::integer("count", {16, 1, kMaxPaletteColors},
                       R"(With `"colors": "auto"`, the most colours to take.)")
            .constant(),
        param::choice(
            "match", {"auto", "color", "lightness"},
            "How pixels are matched to the palette. `lightness` ignores hue and spaces the colours "
            "evenly from black to white, which suits shades of one hue. `auto` means `lightness` "
            "for "
            "`gameboy`, `gameboy-pocket`, `one-bit` and `virtual-boy`, and `color` otherwise.")};
}

Palette open_palette(const Builder& builder, const Picture& input) {
    const Setting& setting = builder["colors"];
    const bool is_auto = setting.kind == param::Kind::Choice && setting.text() == "auto";
    if (!is_auto && builder["count"].is_given)
        builder["count"].fail(R"("count" needs "colors": "auto")");
    Palette palette = is_auto ? fitted_to(builder, input) : as_written(setting);
    if (const std::string& match = builder["match"].text(); match != "auto") {
        palette.is_ramp = match == "lightness";
    }

    std::vector<Rgb>& colors = palette.colors;
    std::ranges::sort(colors);
    colors.erase(std::unique(colors.begin(), colors.end()), colors.end());
    if (colors.empty()) setting.fail(quote(setting.text()) + " has no colours");
    if (colors.size() > kMaxPaletteColors) {
        setting.fail(fmt::format("this palette has {} colours, and the limit is {}", colors.size(),
                                 kMaxPaletteColors));
    }
    std::ranges::sort(colors, {}, to_oklab);
    return palette;
}

std::string palette_macro(const Palette& palette) {
    const auto count = static_cast<double>(palette.colors.size());
    std::string macro = "#define EACH_COLOR(DO)";
    double rank = 0;
    for (const Rgb color : palette.colors) {
        const Vec3 place = palette.is_ramp ? Vec3{(rank++ + 0.5) / count, 0, 0} : to_oklab(color);
        macro += fmt::format(" DO(vec3({:.9f}, {:.9f}, {:.9f}), {})", place[0], place[1], place[2],
                             color);
    }
    return macro + '\n';
}

Vec3 to_oklab(Rgb color) {
    Vec3 light = channels_of(color);
    for (double& each : light) each = to_linear(each);
    return oklab_from_linear(light);
}

}  // namespace retrofx::effects
