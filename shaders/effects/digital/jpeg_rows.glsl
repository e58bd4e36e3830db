#include "lib/dct.glsl"

// Takes the DCT along a block's row, quantises it, and transforms it back.
vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    vec4 left = input_texel(ivec2(at.x & ~1, at.y));
    vec4 right = input_texel(ivec2(at.x | 1, at.y));
    int row = (at.y & 7) + (at.y < p.luma_rows ? 0 : 8);
    float scale = p.quality < 50.0 ? 50.0 / p.quality : 2.0 - 0.02 * p.quality;

    vec4 sum = vec4(0.0);
    for (int group = 0; group < 2; ++group) {
        vec4 steps = clamp(floor(round(255.0 * steps_texel(ivec2(group, row))) * scale + 0.501), 1.0, 255.0);
        for (int i = 0; i < 4; ++i) {
            vec4 on_left = dct_weights(4 * group + i, 0);
            vec4 on_right = dct_weights(4 * group + i, 4);
            float kept = steps[i] * round((dot(left, on_left) + dot(right, on_right)) / steps[i]);
            sum += kept * ((at.x & 1) == 0 ? on_left : on_right);
        }
    }
    return sum;
}
