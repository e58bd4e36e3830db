#include "lib/perception.glsl"

// src/effects/color_tables/mixtures.h describes the table.
const int kPixelsPerMixture = 5;

vec4 shade(vec2 uv, Params p) {
    vec4 color = input_color();
    int steps = int(mixtures_size.x) / kPixelsPerMixture;
    vec3 wanted = p.is_ramp ? vec3(lightness(color.rgb), 0.0, 0.0) : color.rgb;
    ivec3 entry = ivec3(wanted * float(steps - 1) + 0.5);
    ivec2 first = ivec2(kPixelsPerMixture * entry.r, entry.g + steps * entry.b);

    // The threshold avoids exactly 0 and 1, so that a colour with zero weight never shows.
    float level = thresholds_texel(ivec2(uv * kSize) & (ivec2(thresholds_size) - 1)).r;
    vec3 passed = step(mixtures_texel(first).rgb, vec3(mix(0.999, 0.001, level)));
    ivec2 part = first + ivec2(1.0 + passed.x + passed.y + passed.z, 0);
    return vec4(mixtures_texel(part).rgb, color.a);
}
