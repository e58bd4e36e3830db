#include "lib/color.glsl"

const float kMaxHarmonics = 8.0;
const vec3 kStripeCentres = vec3(1.0, 3.0, 5.0) / 6.0;

// Gap coverage along each axis: at this point, and averaged over a cell.
struct Gaps {
    vec2 here;
    vec2 mean;
};

// Exact coverage for integer cell sizes. The gap occupies each cell's last pixels.
Gaps exact_gaps(vec2 at, vec2 cell_px, float width) {
    vec2 to_edge_px = (1.0 - fract(at)) * cell_px - 0.5;
    vec2 min_cover = clamp(width * cell_px - (cell_px - 1.0), 0.0, 1.0);
    return Gaps(clamp(width * cell_px - to_edge_px, 0.0, 1.0) - min_cover, width - min_cover);
}

// Fades a pattern out as its period nears two pixels (the Nyquist limit), to avoid aliasing.
vec2 resolvable(vec2 cycles_per_px) {
    return clamp((0.49 - cycles_per_px) / 0.16, 0.0, 1.0);
}

// The Fourier series of a pulse at each cell boundary, without the DC term.
vec2 pulses(vec2 at, vec2 cells_per_px, float width, int harmonics) {
    vec2 first = vec2(cos_turns(at.x), cos_turns(at.y));
    vec2 before = vec2(1.0);
    vec2 wave = first;
    vec2 sum = vec2(0.0);
    for (int i = 1; i <= harmonics; ++i) {
        float order = float(i);
        vec2 shown = resolvable(order * max(cells_per_px, 0.45 / kMaxHarmonics));
        sum += wave * (shown * (2.0 / (kPi * order) * sin(kPi * order * width)));
        vec2 next = 2.0 * first * wave - before;
        before = wave;
        wave = next;
    }
    return sum;
}

// Band-limited coverage. It is measured from the series' minimum, so that a faded grid covers
// nothing. A widened pulse is made shallower, so that it covers no more than the real gap.
Gaps smooth_gaps(vec2 at, vec2 cell_px, vec2 cells_per_px, float width) {
    int harmonics = int(min(0.49 * max(cell_px.x, cell_px.y), kMaxHarmonics));
    vec2 trough = vec2(0.0);
    for (int i = 3; i <= 6; ++i) {
        trough = min(trough, pulses(vec2(float(i) / 12.0), 1.0 / cell_px, width, harmonics));
    }
    vec2 depth = width / max(-trough, width + 1e-6);
    return Gaps(depth * (pulses(at, cells_per_px, width, harmonics) - trough), depth * -trough);
}

// Compensates a cell's brightness, so that mixing it with `share` of the gap gives `light`. The
// compensation rolls off near white and black, because clipping would lose detail and cause moire.
vec3 made_up(vec3 light, vec3 gap, float share) {
    vec3 room = max(mix(gap, 1.0 - gap, step(gap, light)), 1e-4);
    vec3 reach = (light - gap) / room;
    vec3 nearness = reach * reach * (reach * reach);
    float clear = (1.0 - share) * (1.0 - share);
    return gap + (light - gap) * inversesqrt(sqrt(mix(vec3(clear * clear), vec3(1.0), nearness)));
}

// The fraction of light left in the shadow that a darker cell casts on the reflector.
float unshaded(vec2 uv, vec3 light, Params p) {
    vec2 offset = p.shadow_offset / p.grid;
    vec4 caster = cells_near(uv - offset, block_uv - offset, cells_span, vec2(1.0));
    float blocked = 1.0 - (luma(to_light(caster.rgb)) + 1e-3) / (luma(light) + 1e-3);
    return 1.0 - p.shadow * caster.a * max(blocked, 0.0);
}

vec4 shade(vec2 uv, Params p) {
    vec2 at = uv * p.cell_count;
    vec2 cell_px = kSize / p.cell_count;
    vec2 cells_per_px = p.cell_count * pixel_span;
    Gaps gaps = p.is_whole && !kWarped ? exact_gaps(at, cell_px, p.gap)
                                       : smooth_gaps(at, cell_px, cells_per_px, p.gap);

    // Each channel treats the other two stripes as a wide gap. Stripes fade out below 3 pixels per
    // cell, where they would tint columns.
    float stripes = p.stripes * clamp((0.4 - cells_per_px.x) / 0.066, 0.0, 1.0);
    vec3 from_stripe = at.x - kStripeCentres;
    vec3 lit = vec3(cos_turns(from_stripe.r), cos_turns(from_stripe.g), cos_turns(from_stripe.b));
    vec3 across = mix(vec3(gaps.here.x), 0.5 - 0.5 * lit, stripes);
    vec3 covered = p.strength * mix(across, vec3(1.0), gaps.here.y);
    float share = p.strength * mix(mix(gaps.mean.x, 0.5, stripes), 1.0, gaps.mean.y);

    vec4 color = input_color();
    vec3 light = to_light(color.rgb);
    vec3 gap = to_light(p.gap_color.rgb);
    vec3 shown = mix(made_up(light, gap, share * p.gap_color.a), gap, covered * p.gap_color.a);
    if (p.shadow > 0.0) shown *= unshaded(uv, light, p);
    return vec4(from_light(shown), color.a);
}
