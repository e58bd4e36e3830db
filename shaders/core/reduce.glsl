#include "lib/glow.glsl"

// Soft threshold: the fraction of a colour to keep. It ramps up smoothly to avoid popping.
float kept_share(vec3 color, float threshold) {
    if (threshold <= 0.0) return 1.0;
    float brightness = max(color.r, max(color.g, color.b));
    return smoothstep(0.8 * threshold, max(mix(threshold, 1.0, 0.6), threshold + 1e-3), brightness);
}

vec4 kept(vec4 color, Params p) {
    color.a *= kept_share(color.rgb, p.threshold);
    if (p.in_light) color.rgb = to_glow(color.rgb);
    return premultiply(color);
}

vec4 shade(vec2 uv, Params p) {
    vec2 cell = input_size / kSize;
    vec2 low = floor(uv * kSize) * cell;

    vec4 sum = vec4(0.0);
    for (int y = 0; y < int(p.taps.y); ++y) {
        for (int x = 0; x < int(p.taps.x); ++x) {
            if (p.reads_each_pixel) {
                vec2 corner = floor(low) + vec2(x, y);
                vec2 share = max(min(corner + 1.0, low + cell) - max(corner, low), 0.0) / cell;
                sum += share.x * share.y * kept(input_texel(ivec2(corner)), p);
            } else {
                vec2 at = uv + ((vec2(x, y) + 0.5) / p.taps - 0.5) / kSize;
                sum += kept(input_color(at), p) / (p.taps.x * p.taps.y);
            }
        }
    }
    return sum;
}
