#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "effects/filters/display/glass.h"
#include "effects/filters/display/line_spacing.h"
#include "effects/ops/blur.h"
#include "effects/ops/low_resolution.h"

namespace retrofx::effects {
namespace {

/// An interlaced picture with more rows than this is assumed to hold both fields.
constexpr int kMaxLinesInField = 300;

/// The maximum horizontal samples per signal pixel. More make no visible difference.
constexpr double kMaxOversampling = 3;

/// The mask's default pitch, and halation's standard deviation, in lines.
constexpr double kMaskPitch = 0.6;
constexpr double kHalationSigma = 2.5;

/// Under overlaid lines, the halo is computed from this many rows. Its standard deviation, in those
/// rows, is wide enough to hide how sparsely they sample the picture.
constexpr int kHaloRows = 135;
constexpr double kOverlaidHalationSigma = 4;

/// The lines that "auto" aims for, and the output rows per line at which it trusts a grid's own
/// lines to show.
constexpr double kAutoLines = 270;
constexpr double kMinAutoRowsPerLine = 2.5;

/// Footage with no true grid and at most this many rows is taken to be at a game's own resolution.
constexpr int kMaxNativeRows = 360;

/// Below this output height, overlaid lines are 2 rows apart, because 3 would cut up the picture.
constexpr int kMinHeightForThreeRows = 360;

/// The finest triad, and the shortest long side of an output on which it looks like a mask.
constexpr double kTriadPx = 3;
constexpr int kMinSideForMask = 480;

/// The default pitch at 4 output rows per line.
constexpr double kMinPitchForFullMask = 4 * kMaskPitch;

/// How the picture is scanned.
struct Raster {
    int lines = 0;  ///< Scanlines drawn per frame.
    Size signal;    ///< The video signal's size, with both fields if interlaced.
};

int default_lines(Size grid, bool is_interlaced) {
    const int rows = grid.height / retro_pixel(grid);
    return is_interlaced && rows > kMaxLinesInField ? rows / 2 : rows;
}

/// The field that a frame draws: 0 or 1.
Signal field_of(const Builder& builder) {
    if (!builder["interlace"].flag()) return 0.0;
    const Clock& clock = builder.clock();
    return derive([](double pairs) { return std::fmod(std::floor(2 * pairs + 1e-6), 2); },
                  clock.cycles(clock.fps.value() / 2));
}

/// The field's downward offset, in scanlines.
Signal field_shift(const Builder& builder) {
    if (!builder["interlace"].flag()) return 0.0;
    return derive([](double field) { return field / 2 - 0.25; }, field_of(builder));
}

Raster raster_of(const Builder& builder, const Picture& picture, int lines) {
    const bool is_interlaced = builder["interlace"].flag();
    Raster raster{.lines = std::min(lines, picture.output.height)};

    // A CRT resolves finer detail horizontally than vertically.
    const Size finest = scaled(picture.grid, {2.0 * lines / picture.grid.height, 1});
    raster.signal = {std::min({finest.width, picture.grid.width, picture.output.width}),
                     raster.lines * (is_interlaced ? 2 : 1)};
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
                                     .uniforms = {{"field", Type::Int, field_of(builder)},
                                                  {"convergence", Type::Float, error},
                                                  {"grid", Type::Vec2, to_vec2(picture.grid)}},
                                     .texelwise = true,
                                     .stays_in_range = true},
                                    PixelFormat::RgbaFloat));
}

bool has_auto_lines(const Builder& builder) {
    return builder["lines"].kind == param::Kind::Choice;
}

/// Whether "auto" wants a scanline for each row of the grid, which would make `lines` lines.
bool is_game_grid(const Builder& builder, Size grid, int lines) {
    if (retro_pixel(grid) > 1) return false;
    const param::Setting& max_lines = builder["max_lines"];
    if (max_lines.kind == param::Kind::Integer) return lines <= max_lines.integer();
    return builder.has_true_grid() || lines <= kMaxNativeRows;
}

/// The output rows per overlaid scanline. A whole number makes every line alike.
int overlaid_rows_per_line(const Builder& builder, Size output) {
    const param::Setting& max_lines = builder["max_lines"];
    // A tall picture is a tube on its side, whose size its width sets.
    const double usual = std::round(std::min(output.height, output.width) / kAutoLines);
    const double fewest = max_lines.kind == param::Kind::Integer
                              ? std::ceil(1.0 * output.height / max_lines.integer())
                              : 0;
    return static_cast<int>(
        std::max({usual, fewest, output.height < kMinHeightForThreeRows ? 2.0 : 3.0}));
}

/// Adds the mask's uniforms. The triad's width is rounded so that each phosphor is an integer
/// number of output pixels, because any other pitch would cause moire or tint the picture. A width
/// of 0 means that the mask is too fine to show.
void add_mask(const Builder& builder, const Picture& picture, double lines, graph::Stage& stage) {
    const param::Setting& pitch = builder["mask_pitch"];
    const Size output = picture.output;
    const double wanted = pitch.has_value() ? pitch.number() * ratio(output, picture.grid).x
                                            : kMaskPitch * output.height / lines;
    double pitch_px = kTriadPx * std::round(wanted / kTriadPx);
    Signal strength = builder.signal("mask_strength");

    const bool is_wanted = builder["mask"].text() != "none" && !strength.is_always(0);
    if (is_wanted && has_auto_lines(builder) && !pitch.has_value()) {
        if (pitch_px > 0 || std::max(output.width, output.height) >= kMinSideForMask) {
            // A mask that is coarse for its lines is fainter, or the two would look like a mesh.
            pitch_px = std::max(pitch_px, kTriadPx);
            const double share = std::min(wanted / kMinPitchForFullMask, 1.0);
            strength = derive([share](double full) { return share * full; }, strength);
        } else {
            builder.scene().state(
                {.key = "mask",
                 .value = "none",
                 .message =
                     "Left out the tube's mask, which is too fine to show at " + to_string(output),
                 .flag = "--size"});
        }
    }
    stage.uniforms.push_back({"pitch_px", Type::Float, pitch_px});
    stage.uniforms.push_back({"mask_strength", Type::Float, strength});
}

bool has_gentle_curve(const Builder& builder) {
    return builder.clock().largest(builder.signal("curvature")) <= kMaxGentleCurve;
}

bool has_halo(const Builder& builder) {
    return !builder.signal("halation").is_always(0);
}

/// `light` is linear, and `sigma` is in grid pixels.
void add_halo(const Builder& builder, const Picture& light, double sigma, graph::Stage& stage) {
    stage.prelude += "#define HAS_HALO\n";
    const Blur blur{.sigma = sigma,
                    .threshold = std::pow(builder["halation_threshold"].number(), 2.2)};
    stage.inputs.push_back({"halo", blurred(builder, light, blur), Access::Texture});
}

/// Adds the last pass. `stage` has the picture and its halo as inputs. If `straight_rows` is not 0,
/// the lines are that many output rows apart, and do not curve.
Picture add_tube(const Builder& builder, const Picture& input, double lines, int straight_rows,
                 graph::Stage stage) {
    const Signal corner = builder.signal_or("corner_radius", input.grid.height / 30.0);
    const AlphaMode border = alpha_mode_of_color(builder.signal("border_color"));
    stage.shader = "effects/display/crt.glsl";
    stage.uniforms.insert(stage.uniforms.end(),
                          {{"corner_radius", Type::Float, corner},
                           graph::flag("is_gentle", has_gentle_curve(builder)),
                           {"grid", Type::Vec2, to_vec2(input.grid)},
                           {"field_shift", Type::Float, field_shift(builder)},
                           {"straight_rows", Type::Float, 1.0 * straight_rows}});
    add_mask(builder, input, lines, stage);
    return input.with(builder.add(input.output, combined(builder.alpha_mode_of(input), border),
                                  std::move(stage)));
}

/// Reduces the picture to one row per scanline, as a real tube's signal is.
Picture scanned(const Builder& builder, const Picture& input, int lines) {
    if (!builder.signal("scanlines").is_always(0)) {
        const double lines_per_row = 1.0 * lines / input.grid.height;
        builder.warn_if_too_small(input, kMinRowsPerLine * lines_per_row, "the tube's lines are",
                                  2 * lines_per_row);
    }

    const Raster raster = raster_of(builder, input, lines);
    const Picture light = sweep(builder, input, raster);
    graph::Stage stage{.inputs = {{"lines", light.image, Access::Texture}},
                       .uniforms = {{"lines", Type::Float, 1.0 * raster.lines}}};
    if (has_halo(builder)) {
        add_halo(builder, light, kHalationSigma * input.grid.height / lines, stage);
    }
    return add_tube(builder, input, lines, input.output.height == 2 * lines ? 2 : 0,
                    std::move(stage));
}

/// Overlaid lines that are very close would cause moire if they curved. Returns 0 if they can.
int straight_rows_of_overlay(int rows_per_line) {
    return rows_per_line <= 3 ? rows_per_line : 0;
}

/// Draws the lines over the picture, which keeps its detail. The picture is read through a warp,
/// so the per-pixel effects before the tube share its pass.
Picture overlaid(const Builder& builder, const Picture& input, int rows_per_line) {
    const double lines = 1.0 * input.output.height / rows_per_line;
    const Picture picture = builder.at_most_output(input);
    const bool sharpens =
        picture.filter != Filter::Linear && builder.size_of(picture) != picture.output;
    graph::Stage stage{
        .prelude = has_gentle_curve(builder) && !sharpens
                       ? "#define IS_OVERLAID\n#define GENTLE_WARP\n"
                       : "#define IS_OVERLAID\n",
        .inputs = {{"input", picture.image, Access::Warp}},
        .uniforms = {{"lines", Type::Float, lines}, graph::flag("sharpens", sharpens)}};
    if (has_halo(builder)) {
        const Picture small = low_resolution(builder, picture, kHaloRows);
        const Picture light = small.with(builder.add(
            builder.size_of(small), builder.alpha_mode_of(small),
            {.shader = "effects/display/crt_light.glsl", .inputs = {{"input", small.image}}},
            PixelFormat::RgbaFloat));
        add_halo(builder, light, kOverlaidHalationSigma * input.grid.height / kHaloRows, stage);
    }
    return add_tube(builder, input, lines, straight_rows_of_overlay(rows_per_line),
                    std::move(stage));
}

Picture with_auto_lines(const Builder& builder, const Picture& input, int grid_lines) {
    const int height = input.output.height;
    const bool wants_each_row = is_game_grid(builder, input.grid, grid_lines);
    const bool has_each_row =
        wants_each_row && (height == 2 * grid_lines || height >= kMinAutoRowsPerLine * grid_lines);
    const int rows_per_line = overlaid_rows_per_line(builder, input.output);

    const bool has_lines = !builder.signal("scanlines").is_always(0);
    if (has_lines && !has_each_row) {
        // A size cap avoids the sizes at which "lines" is stated.
        const int lines = (height + rows_per_line - 1) / rows_per_line;
        builder.scene().state({.key = wants_each_row ? "lines" : "overlaid_lines",
                               .value = lines,
                               .message = fmt::format(
                                   "Drew {} scanlines over the picture{}", lines,
                                   wants_each_row ? fmt::format(", as {} would not show at {}",
                                                                grid_lines, to_string(input.output))
                                                  : ""),
                               .flag = "--set crt.max_lines"});
    }
    int straight_rows = straight_rows_of_overlay(rows_per_line);
    if (has_each_row) straight_rows = height == 2 * grid_lines ? 2 : 0;
    if (has_lines && straight_rows > 0 && !builder.signal("curvature").is_always(0)) {
        builder.scene().state(
            {.key = "curve",
             .value = "straight",
             .message = fmt::format("Kept the scanlines straight, as they are only {} rows apart",
                                    straight_rows),
             .flag = "--size"});
    }
    return has_each_row ? scanned(builder, input, grid_lines)
                        : overlaid(builder, input, rows_per_line);
}

Picture build_crt(const Builder& builder, const Picture& input) {
    const int grid_lines = default_lines(input.grid, builder["interlace"].flag());
    if (has_auto_lines(builder)) return with_auto_lines(builder, input, grid_lines);
    const param::Setting& lines = builder["lines"];
    return scanned(builder, input, lines.has_value() ? lines.integer() : grid_lines);
}

param::Spec count_or_auto(const std::string& name, int max, const std::string& help) {
    return param::one_of(name,
                         {param::integer("", {.min = 1, .max = 1.0 * max}, "").constant(),
                          param::choice("", {"auto"}, "")},
                         help);
}

}  // namespace

EffectSpec crt_effect() {
    return {
        {.name = "crt",
         .summary = "Simulates a colour CRT: beam, mask, halation and curved glass.",
         .details = "The beam and the mask redistribute light, so colours keep their brightness. "
                    "Only the brightest dim slightly, so that their scanlines show. Scanlines and "
                    "masks too fine for the output fade out to avoid moire. Each scanline needs "
                    "exactly 2 output rows, or about 3 or more, unless `lines` is `auto`.",
         .example = R"({"type": "crt", "mask": "slot", "curvature": 0.1})",
         .params =
             {
                 count_or_auto(
                     "lines", 4096,
                     "The number of scanlines per frame, to which the picture is reduced. The "
                     "default is one per grid row, or about 270 on a grid of more than 600 rows. "
                     "`auto` draws one per row of a game's grid if the output can show that many. "
                     "Otherwise it keeps the picture's detail, and draws lines that do show over "
                     "it."),
                 count_or_auto(
                     "max_lines", 16384,
                     R"(With `"lines": "auto"`, the most lines to draw. A grid with no more rows counts as a game's grid. By default, a source's `grid` does, and so does any of up to 360 rows.)"),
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
                 param::number("halation_threshold", {0, 0, 0.99},
                               "Above 0, only colours brighter than this have a halo, and it adds "
                               "to the picture. Dark "
                               "areas then stay dark however much highlights glow.")
                     .constant(),
                 param::number("headroom", {0.16, 0, 0.5},
                               "The fraction by which white dims, so that its scanlines show. At "
                               "0, white is pure."),
                 param::number(
                     "convergence", {.min = -100, .max = 100},
                     "Convergence error at the left and right edges, in grid pixels. Red shifts "
                     "outwards and blue inwards. The default is 0.25, or 1 for 1080p. Lines drawn "
                     "over the picture have none.")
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
