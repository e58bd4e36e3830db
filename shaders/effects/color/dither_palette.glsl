#include "lib/perception.glsl"

// src/effects/color_tables/mixtures.h describes the table.
const int kPixelsPerMixture = 6;

vec4 shade(vec2 uv, Params p) {
    vec4 color = input_color();
    float level = thresholds_texel(ivec2(uv * kSize) & (ivec2(thresholds_size) - 1)).r;
    bool is_plain = false;
#ifdef HAS_PLAIN
    // Where a slow gradient changes colour, the nudge makes a steady seam in place of an edge that
    // follows the noise.
    vec4 plain = plain_color();
    is_plain = plain.a > 0.5;
    if (is_plain) color.rgb = clamp(plain.rgb + 0.5 * p.flat_below * (0.5 - level), 0.0, 1.0);
#endif
    int steps = int(mixtures_size.x) / kPixelsPerMixture;
    vec3 wanted = p.is_ramp ? vec3(lightness(color.rgb), 0.0, 0.0) : color.rgb;
    ivec3 entry = ivec3(wanted * float(steps - 1) + 0.5);
    ivec2 first = ivec2(kPixelsPerMixture * entry.r, entry.g + steps * entry.b);

    // The threshold avoids exactly 0 and 1, so that a colour with zero weight never shows.
    vec3 passed = step(mixtures_texel(first).rgb, vec3(mix(0.999, 0.001, level)));
    float part = is_plain ? 5.0 : 1.0 + passed.x + passed.y + passed.z;
    return vec4(mixtures_texel(first + ivec2(part, 0)).rgb, color.a);
}
