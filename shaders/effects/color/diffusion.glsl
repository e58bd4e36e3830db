#include "lib/palette.glsl"
#include "lib/perception.glsl"

// Decides one pixel of each 4x4 tile. Returns the error that it passes on, and its colour as 0xRRGGBB.
// The macro INHERITED is its share of its earlier neighbours' errors.

#define CONSIDER(place, rgb) consider(wanted, place, rgb, min_cost, nearest);

vec4 shade(vec2 uv, Params p) {
    ivec2 tile = ivec2(uv * kSize);
    ivec2 at = 4 * tile + ivec2(p.place);
    vec3 color = cells_texel(at).rgb;
    vec3 own = p.is_ramp ? vec3((0.5 + lightness(color) * (p.shades - 1.0)) / p.shades, 0.0, 0.0) : to_oklab(color);
    own += INHERITED;

    // Noise in the choice breaks up the tile's pattern. The last pixel has nowhere to pass its error,
    // so it needs a whole step of noise to be right on average.
    float dice = noise_texel((p.is_last ? tile : at) & (ivec2(noise_size) - 1)).r - 0.5;
    float step_size = p.is_ramp ? 1.0 / p.shades : 1.0 / max(p.shades - 1.0, 1.0);
    vec3 wanted = own + vec3(dice * p.spread * step_size * (p.is_last ? 0.98 : 0.6), 0.0, 0.0);
    float min_cost = 1e9;
    int nearest = 0;
    EACH_COLOR(CONSIDER)

    float shade_place = (clamp(floor(wanted.x * p.shades), 0.0, p.shades - 1.0) + 0.5) / p.shades;
    vec3 shown = p.is_ramp ? vec3(shade_place, 0.0, 0.0) : to_oklab(unpack_rgb(nearest));
    return vec4(p.spread * (own - shown), float(nearest));
}
