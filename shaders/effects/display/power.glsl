#include "lib/color.glsl"
#include "lib/glow.glsl"

// The beam's width and its glare radius, as fractions of the picture's height.
const float kSpot = 0.008;
const float kGlare = 0.02;

// A minimum beam current, so that even a black picture collapses to a bright line.
const float kIdleCurrent = 0.012;

// The lit part of the screen is never smaller than the beam, or than a pixel.
vec2 lit_extent(Params p) {
    return max(p.extent, max(kSpot * kSize.y, 1.0) / kSize);
}

vec2 input_position(vec2 uv, Params p) {
    return 0.5 + (uv - 0.5) / lit_extent(p);
}

vec4 shade(vec2 uv, Params p) {
    vec2 extent = lit_extent(p);
    vec4 color = input_color();

    // Scanlines blend together as the raster collapses.
    vec4 mean = mean_color(input_position(uv, p));
    float blend = 1.0 - smoothstep(0.02, 0.25, extent.y);
    vec4 light = mix(premultiply(vec4(to_glow(color.rgb), color.a)), mean, blend);

    vec2 beyond_px = (abs(uv - 0.5) - 0.5 * extent) * kSize;
    float inside = coverage(beyond_px.x) * coverage(beyond_px.y);
    float away = length(max(beyond_px, 0.0)) / (kGlare * kSize.y);
    float glare = blend * exp(-away) / (1.0 + 4.0 * away);

    // The same current hits a smaller area, so it is brighter. A saturated channel spills into
    // white.
    float gain = 1.0 / (extent.x * extent.y);
    vec3 burn = min(light.rgb * gain + kIdleCurrent * (gain - 1.0) * light.a, 4.0);
    burn += 0.3 * max(max(burn.r, max(burn.g, burn.b)) - 1.0, 0.0);
    vec3 halo = 0.5 * glare * mix(vec3(0.6, 0.8, 1.0) * mean.a, mean.rgb, 0.3);
    vec4 lit = vec4(mix(halo, min(burn, 1.0), inside), mix(glare * mean.a, light.a, inside));
    if (p.is_opaque) return vec4(from_glow(lit.rgb * p.current), 1.0);
    return vec4(from_glow(unpremultiply(lit).rgb), lit.a * p.current);
}
