#include <algorithm>
#include <cmath>

#include "effects/ops/blur.h"

namespace retrofx::effects {
namespace {

/// With fewer output rows per scanline than this, the shader mostly fades the lines out.
constexpr double kMinRowsPerBeam = 2.3;

/// An interlaced picture with more rows than this is assumed to hold both fields.
constexpr int kMaxLinesInField = 300;

/// The maximum horizontal samples per signal pixel. More make no visible difference.
constexpr double kMaxOversampling = 3;

/// The mask's default pitch, and halation's standard deviation, in lines.
constexpr double kMaskPitch = 0.6;
constexpr double kHalationSigma = 2.5;

/// How the picture is scanned.
struct Raster {
    int lines = 0;  ///< Scanlines drawn per frame.
    Size signal;    ///< The video signal's size, with both fields if interlaced.
    Signal field;   ///< 0 or 1.
    Signal shift;   ///< The field's downward offset, in scanlines.
};

int default_lines(Size grid, bool is_interlaced) {
    const int rows = grid.height / retro_pixel(grid);
    return is_interlaced && rows > kMaxLinesInField ? rows / 2 : rows;
}

Raster raster_of(const Builder& builder, const Picture& picture, int lines) {
    const bool is_interlaced = builder["interlace"].flag();
    Raster raster{.lines = std::min(lines, picture.output.height)};

    // A CRT resolves finer detail horizontally than vertically.
    const Size finest = scaled(picture.grid, {2.0 * lines / picture.grid.height, 1});
    raster.signal = {std::min({finest.width, picture.grid.width, picture.output.width}),
                     raster.lines * (is_interlaced ? 2 : 1)};
    if (!is_interlaced) return raster;

    const Clock& clock = builder.clock();
    raster.field = derive([](double pairs) { return std::fmod(std::floor(2 * pairs + 1e-6), 2); },
                          clock.cycles(clock.fps.value() / 2));
    raster.shift = derive([](double field) { return field / 2 - 0.25; }, raster.field);
    return raster;
}

/// Returns linear light, with one row per scanline.
Picture sweep(const Builder& builder, const Picture& picture, const Raster& raster) {
    const ImageId signal = resample(builder.graph(), picture.image, raster.signal, Filter::Sharp);
    const Signal error = builder.signal_or("convergence", 0.25 * retro_pixel(picture.grid));
    const double samples =
        std::min(std::round(ratio(picture.output, raster.signal).x), kMaxOversampling);
    return picture.with(builder.add({raster.signal.width * static_cast<int>(samples), raster.lines},
                                    builder.alpha_mode_of(picture),
                                    {.shader = "effects/display/crt_sweep.glsl",
                                     .inputs = {{"input", signal, Access::Texture}},
                                     .uniforms = {{"field", Type::Int, raster.field},
                                                  {"convergence", Type::Float, error},
                                                  {"grid", Type::Vec2, to_vec2(picture.grid)}},
                                     .texelwise = true,
                                     .stays_in_range = true},
                                    PixelFormat::RgbaFloat));
}

/// The triad width, rounded so that each phosphor is an integer number of output pixels. Any other
/// pitch would cause moire or tint the picture. Returns 0 if the mask is too fine to show.
double mask_pitch_px(const Builder& builder, const Picture& picture, int lines) {
    const param::Setting& pitch = builder["mask_pitch"];
    const double wanted = pitch.has_value() ? pitch.number() * ratio(picture.output, picture.grid).x
                                            : kMaskPitch * picture.output.height / lines;
    return 3 * std::round(wanted / 3);
}

Picture build_crt(const Builder& builder, const Picture& input) {
    const int lines = builder["lines"].has_value()
                          ? builder["lines"].integer()
                          : default_lines(input.grid, builder["interlace"].flag());
    const bool has_two_rows = input.output.height == 2 * lines;
    if (!builder.signal("scanlines").is_always(0)) {
        const double lines_per_row = 1.0 * lines / input.grid.height;
        builder.warn_if_too_small(input, kMinRowsPerBeam * lines_per_row, "the tube's lines are",
                                  2 * lines_per_row);
    }

    const Raster raster = raster_of(builder, input, lines);
    const Picture light = sweep(builder, input, raster);
    const ImageId halo =
        builder.signal("halation").is_always(0)
            ? light.image
            : blurred(builder, light, {.sigma = kHalationSigma * input.grid.height / lines});

    const Signal corner = builder.signal_or("corner_radius", input.grid.height / 30.0);
    const AlphaMode border = alpha_mode_of_color(builder.signal("border_color"));
    return input.with(builder.add(
        input.output, combined(builder.alpha_mode_of(input), border),
        {.shader = "effects/display/crt.glsl",
         .inputs = {{"lines", light.image, Access::Texture}, {"halo", halo, Access::Texture}},
         .uniforms = {{"corner_radius", Type::Float, corner},
                      {"grid", Type::Vec2, to_vec2(input.grid)},
                      {"field_shift", Type::Float, raster.shift},
                      {"pitch_px", Type::Float, mask_pitch_px(builder, input, lines)},
                      graph::flag("has_two_rows", has_two_rows)}}));
}

}  // namespace

EffectSpec crt_effect() {
    return {
        {.name = "crt",
         .summary = "Simulates a colour CRT: beam, mask, halation and curved glass.",
         .details = "The beam and the mask redistribute light, so colours keep their brightness. "
                    "Only the brightest dim slightly, so that their scanlines show. Scanlines and "
                    "masks too fine for the output fade out to avoid moire. Each scanline needs "
                    "exactly 2 output rows, or about 3 or more.",
         .example = R"({"type": "crt", "mask": "slot", "curvature": 0.1})",
         .params =
             {
                 param::integer("lines", {.min = 1, .max = 4096},
                                "The number of scanlines per frame. The default is one per grid "
                                "row, or about 270 on a grid of more than 600 rows.")
                     .constant(),
                 param::number("scanlines", {0.9, 0, 1},
                               "Scanline strength: higher values narrow the beam, and 0 leaves no "
                               "gaps. The beam always widens with brightness."),
                 param::number(
                     "sharpness", {0.7, 0, 1},
                     "Horizontal sharpness: 1 keeps pixels square, and 0 blends dither patterns."),
                 param::choice("mask", {"aperture", "slot", "shadow", "none"},
                               "The phosphor pattern: stripes (`aperture`), staggered bricks "
                               "(`slot`) or dots (`shadow`)."),
                 param::number("mask_strength", {0.6, 0, 1},
                               "How visible the mask is. It fades in highlights."),
                 param::number("mask_pitch", {.min = 0.1, .max = 1000},
                               "The width of one RGB triad in grid pixels, rounded to a multiple "
                               "of 3 output pixels. The default is 0.6 of a scanline's height.")
                     .in_pixels()
                     .constant(),
                 param::number("halation", {0.03, 0, 1},
                               "The fraction of light that the glass scatters into a halo."),
                 param::number(
                     "convergence", {.min = -100, .max = 100},
                     "Convergence error at the left and right edges, in grid pixels. Red shifts "
                     "outwards and blue inwards. The default is 0.25, or 1 for 1080p.")
                     .in_pixels(),
                 param::flag("interlace", false,
                             "Draws alternate frames half a scanline lower. `lines` then counts "
                             "one field, so 480 rows give 240 lines."),
                 param::number(
                     "curvature", {0.06, 0, 1},
                     "How much the screen bulges; 0 is flat. The picture is never cropped."),
                 param::number("corner_radius", {.min = 0, .max = 10000},
                               "The corner radius, in grid pixels. The default is 1/30 of the "
                               "picture's height. Rounded corners also darken the screen's edge.")
                     .in_pixels(),
                 param::color("border_color", "black", "The colour outside the screen."),
             }},
        build_crt,
    };
}

}  // namespace retrofx::effects
