#include <algorithm>
#include <cmath>

#include "effects/ops/blur.h"

namespace retrofx::effects {
namespace {

/// With fewer of the output's rows than this to a line, the shader has faded most of it out.
constexpr double kMinRowsPerLine = 2.3;

/// A picture of more rows than this is taken to hold both fields.
constexpr int kMaxLinesInField = 300;

/// Samples along a line for each of its pixels. With more, a bilinear read looks no smoother.
constexpr double kMaxOversampling = 3;

/// The mask's default pitch, and halation's standard deviation, in lines.
constexpr double kMaskPitch = 0.6;
constexpr double kHalationSigma = 2.5;

/// How the picture is scanned.
struct Raster {
    int lines = 0;  ///< Those lit in one frame.
    Size signal;    ///< The pixels that reach the guns. Interlaced, it has both fields.
    Signal field;   ///< 0 or 1.
    Signal shift;   ///< How far down the field lies, in lines.
};

int default_lines(Size grid, bool is_interlaced) {
    const int rows = grid.height / retro_pixel(grid);
    return is_interlaced && rows > kMaxLinesInField ? rows / 2 : rows;
}

Raster raster_of(const Builder& builder, const Picture& picture, int lines) {
    const bool is_interlaced = builder["interlace"].flag();
    Raster raster{.lines = std::min(lines, picture.output.height)};

    // A line holds finer detail along it than the lines can hold between them.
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

/// Linear light, with one row for each lit line.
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

/// Each phosphor is a whole number of the output's pixels wide. Any other pitch would beat against
/// them, or treat the three colours unequally and tint the picture. 0 is too fine to show.
double mask_pitch_px(const Builder& builder, const Picture& picture, int lines) {
    const param::Setting& pitch = builder["mask_pitch"];
    const double wanted = pitch.has_value() ? pitch.number() * ratio(picture.output, picture.grid).x
                                            : kMaskPitch * picture.output.height / lines;
    return 3 * std::round(wanted / 3);
}

Picture build(const Builder& builder, const Picture& input) {
    const int lines = builder["lines"].has_value()
                          ? builder["lines"].integer()
                          : default_lines(input.grid, builder["interlace"].flag());
    const bool has_two_rows = input.output.height == 2 * lines;
    if (!builder.signal("scanlines").is_always(0)) {
        const double lines_per_row = 1.0 * lines / input.grid.height;
        builder.warn_if_too_small(input, kMinRowsPerLine * lines_per_row, "the tube's lines are",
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
         .summary = "Shows the picture on a colour tube: beam, mask, halation and curved glass.",
         .details = "The beam and the mask move light about without losing it, so colours keep "
                    "their brightness; only the brightest dim a little, to leave room for lines. "
                    "Lines and masks that the output is too small to show fade out rather than "
                    "make moire. Lines need exactly two of its rows each, or about three and up.",
         .example = R"({"type": "crt", "mask": "slot", "curvature": 0.1})",
         .params =
             {
                 param::integer("lines", {.min = 1, .max = 4096},
                                "How many the beam draws in a frame. Left out, it is one for each "
                                "grid row, and about 270 on a grid of more than 600 rows.")
                     .constant(),
                 param::number("scanlines", {0.9, 0, 1},
                               "How thin the beam is; it always swells with brightness. 0 leaves "
                               "no gaps between lines."),
                 param::number("sharpness", {0.7, 0, 1},
                               "Along a line: 1 keeps pixels square, and 0 blends dither."),
                 param::choice("mask", {"aperture", "slot", "shadow", "none"},
                               "The phosphors' pattern: stripes, staggered bricks or dots."),
                 param::number("mask_strength", {0.6, 0, 1},
                               "How plainly the mask shows. Highlights burn through it."),
                 param::number(
                     "mask_pitch", {.min = 0.1, .max = 1000},
                     "The width of a red, green and blue triad in grid pixels, which is rounded to "
                     "a multiple of 3 of the output's. Left out, it is 0.6 of a line's height.")
                     .constant(),
                 param::number("halation", {0.03, 0, 1},
                               "The share of light that the glass scatters into a halo."),
                 param::number("convergence", {.min = -100, .max = 100},
                               "How far red lands outside green at the sides, and blue inside, in "
                               "grid pixels. Left out, it is 0.25, and 1 for 1080p."),
                 param::flag("interlace", false,
                             "Draws every other frame's lines half a line lower. `lines` then "
                             "counts one field, so 480 rows make 240."),
                 param::number("curvature", {0.06, 0, 1},
                               "0 is flat. All of the picture shows, however much it bows."),
                 param::number("corner_radius", {.min = 0, .max = 10000},
                               "In grid pixels. Left out, it is a 30th of the picture's height. "
                               "Rounded glass also darkens at its rim."),
                 param::color("border_color", "black", "What lies beyond the glass."),
             }},
        build,
    };
}

}  // namespace retrofx::effects
