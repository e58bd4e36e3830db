#include "lib/glass.glsl"
#include "lib/nyquist.glsl"
#include "lib/sharp.glsl"

// The maximum width of the dark rim of rounded glass, as a fraction of the picture's height.
const float kMaxRim = 0.02;

// Approximates to_encoded() within 0.1 of an 8-bit step, and is much faster on a CPU. A plain gamma
// of 2 would let the scanlines change the mean brightness.
vec3 encode(vec3 light) {
    vec3 root = sqrt(light);
    vec3 curved = 0.83388 * root + 0.298 * sqrt(root) - 0.05536 * light - 0.07688;
    return mix(12.92 * light, curved, greaterThan(light, vec3(0.0031)));
}

// The beam profile: a cosine and its second harmonic, both with zero mean. A dim beam is a thin
// spike, and a bright one is broad with a thin gap. The result stays in 0..1, because clipping
// would cause moire.
vec3 beam(vec3 light, float wave, float depth, float overtone_shown, float headroom) {
    float strongest = max(light.r, max(light.g, light.b));
    float kept = 1.0 - headroom * depth * strongest * strongest;
    // The channels' widths are kept similar, or the middle of a line would desaturate.
    vec3 width = (light + strongest) * (0.5 * kept);

    float overtone = 2.0 * wave * wave - 1.0;
    float thin = depth * (wave + overtone_shown * (0.25 * wave + 0.28 * overtone));
    float broad = depth * (wave + overtone_shown * (0.33 * wave - 0.33 * overtone));
    return light * kept * (1.0 + (1.0 - width) * mix(vec3(thin), vec3(broad), width));
}

// The mask pattern, from -1 to 1 per phosphor. Every pixel row has zero mean, so that the mask
// cannot cause moire with the scanlines.
vec3 mask_wave(vec2 px, Params p) {
    float across = (px.x - 0.5) / p.pitch_px;
    if (p.mask == kMaskShadow) across += 0.5 * floor(px.y / (p.pitch_px / 3.0));
    vec3 wave = vec3(cos_turns(across), cos_turns(across - 1.0 / 3.0), 0.0);
    wave.b = -wave.r - wave.g;
    if (p.mask != kMaskSlot) return wave;

    float slot = cos_turns((px.y - 0.5) / (p.pitch_px * 4.0 / 3.0) +
                           0.5 * floor(px.x / p.pitch_px));
    return wave * (0.65 + 0.3 * slot) + 0.3 * slot;
}

vec3 masked(vec3 light, vec2 px, Params p) {
    if (p.mask == kMaskNone || p.pitch_px == 0.0) return light;
    return light + mask_wave(px, p) * min(p.mask_strength * light, 1.0 - light);
}

#ifdef IS_OVERLAID
// Approximates to_linear() within 0.2 of an 8-bit step, with no pow().
vec3 decode(vec3 c) {
    vec3 curved = 0.00118 + c * (0.02567 + c * (0.57496 + c * (0.50045 - 0.10226 * c)));
    return mix(c * (1.0 / 12.92), curved, greaterThan(c, vec3(0.04045)));
}

#define SMOOTH_WARP
vec2 input_position(vec2 uv, Params p) {
    vec2 at = through_glass(uv, p.curvature, true);
    if (!p.sharpens) return at;
    // An edge between enlarged pixels is about as wide as crt_sweep.glsl makes it.
    vec2 edge = vec2(mix(2.0, 0.33, p.sharpness), 0.4) / input_size;
    return sharp_uv(at, input_size, max(edge, 1.0 / kSize));
}
#endif

// The position in the picture that a pixel shows.
vec2 on_glass(vec2 uv, Params p) {
    if (!p.is_gentle || kWarped) return through_glass(uv, p.curvature, true);
    return beside(through_glass(block_uv, p.curvature, true));
}

// How far the scanlines are moved, in lines. A half-pixel offset centres each gap on a row. At two
// rows per line, a gap that fell between rows would be invisible.
float line_offset(Params p) {
    return (kSize.y > 2.0 * p.lines ? 0.5 * p.lines / kSize.y : 0.0) - p.field_shift;
}

// The position down the picture in scanlines, whose gaps are at whole numbers.
float line_at(vec2 uv, Params p) {
    return on_glass(uv, p).y * p.lines + line_offset(p);
}

float lines_per_px(Params p) {
    return span_of(through_glass(block_uv, p.curvature, true)).y * p.lines;
}

// The mask stays aligned to output pixels under any warp.
vec2 output_px(vec2 uv) {
    return kWarped || kAligned ? fragment_px : uv * kSize;
}

// Returns the signal as premultiplied linear light.
vec4 shade(vec2 uv, Params p) {
#ifdef IS_OVERLAID
    return premultiply(vec4(decode(input_color().rgb), input_color().a));
#else
    // Adjacent lines blend across the gap, or across one pixel if that is wider.
    float line = line_at(uv, p);
    float gap = roundEven(line);
    float crossed = clamp((line - gap) / clamp(lines_per_px(p), 0.4, 1.0) + 0.5, 0.0, 1.0);
    vec2 at = vec2(on_glass(uv, p).x, (gap + crossed - 0.5) * (1.0 / p.lines));
    vec2 centre = through_glass(block_uv, p.curvature, true);
    centre.y += line_offset(p) * (1.0 / p.lines);
    vec2 span = p.is_gentle ? lines_span : vec2(0.0);
    return premultiply(lines_near(at, centre, span, vec2(1.0, max(span.y, 0.4))));
#endif
}

vec4 then_scan(vec4 light, vec2 uv, Params p) {
    // Very fine scanlines show evenly only when aligned to rows, so they are not curved.
    bool keeps_to_rows = p.straight_rows > 0.0 && !kWarped;
    float row = output_px(uv).y + 0.5 + ceil(p.field_shift);
    float phase = keeps_to_rows ? row / p.straight_rows : line_at(uv, p);
    bool has_two_rows = keeps_to_rows && p.straight_rows == 2.0;
    float depth = p.scanlines * (has_two_rows ? 0.8 : resolvable(lines_per_px(p)));
    float overtone_shown = resolvable(2.0 * lines_per_px(p));
    return vec4(beam(light.rgb, -cos_turns(phase), depth, overtone_shown, p.headroom), light.a);
}

vec4 then_mask(vec4 light, vec2 uv, Params p) {
    light.rgb = masked(light.rgb, output_px(uv), p);
#ifdef HAS_HALO
    vec4 halo = halo_color(through_glass(halo_uv, p.curvature, true));
    light += p.halation * (p.halation_threshold > 0.0 ? halo * (1.0 - light) : halo - light);
#endif
    return clamp(unpremultiply(light), 0.0, 1.0);
}

vec4 then_encode(vec4 light, vec2 uv, Params p) {
    return vec4(encode(light.rgb), light.a);
}

vec4 then_frame(vec4 color, vec2 uv, Params p) {
    if (p.curvature == 0.0 && p.corner_radius == 0.0) return color;

    vec2 at = on_glass(uv, p);
    float radius_px = p.corner_radius * kSize.y / p.grid.y;
    float outside_px = outside_rounded_box((at - 0.5) * kSize, 0.5 * kSize, radius_px);
    float rim_px = clamp(0.5 * radius_px, 1e-3, kMaxRim * kSize.y);
    float rim = clamp(1.0 + outside_px * (1.0 / rim_px), 0.0, 1.0);
    color.rgb *= 1.0 - 0.8 * rim * rim;
    float inside = coverage(outside_px);
    return unpremultiply(mix(premultiply(p.border_color), premultiply(color), inside));
}
