#include "lib/perception.glsl"

// src/effects/color_tables/mixtures.h describes the table.
const int kPixelsPerMixture = 5;

// 1 for each threshold that lies below the colour with the largest share.
vec3 before_largest_share(vec3 limits) {
    vec4 shares = vec4(limits, 1.0) - vec4(0.0, limits);
    float largest = max(max(shares.x, shares.y), max(shares.z, shares.w));
    vec3 so_far = vec3(shares.x, max(shares.x, shares.y), max(max(shares.x, shares.y), shares.z));
    return vec3(lessThan(so_far, vec3(largest)));
}

vec4 shade(vec2 uv, Params p) {
    vec4 color = input_color();
    bool is_plain = false;
#ifdef HAS_PLAIN
    vec4 plain = plain_color();
    is_plain = plain.a > 0.5;
    color.rgb = plain.rgb;
#endif
    int steps = int(mixtures_size.x) / kPixelsPerMixture;
    vec3 wanted = p.is_ramp ? vec3(lightness(color.rgb), 0.0, 0.0) : color.rgb;
    ivec3 entry = ivec3(wanted * float(steps - 1) + 0.5);
    ivec2 first = ivec2(kPixelsPerMixture * entry.r, entry.g + steps * entry.b);

    // The threshold avoids exactly 0 and 1, so that a colour with zero weight never shows.
    float level = thresholds_texel(ivec2(uv * kSize) & (ivec2(thresholds_size) - 1)).r;
    vec3 limits = mixtures_texel(first).rgb;
    vec3 passed = is_plain ? before_largest_share(limits)
                           : step(limits, vec3(mix(0.999, 0.001, level)));
    ivec2 part = first + ivec2(1.0 + passed.x + passed.y + passed.z, 0);
    return vec4(mixtures_texel(part).rgb, color.a);
}
