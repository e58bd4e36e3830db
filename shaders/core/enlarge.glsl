#include "lib/sharp.glsl"

vec4 shade(vec2 uv, Params p) {
    if (p.is_linear) return input_near(uv, block_uv, input_span, vec2(1.0));
    // At an even factor, a block of pixels lies within one texel.
    if (kAligned && mod(kSize, 2.0 * input_size) == vec2(0.0)) {
        return input_texel(ivec2(block_uv * input_size + 1e-3));
    }
    // The small bias makes a pixel centre on a texel boundary round the same way in every column.
    if (p.is_nearest || (p.is_whole && !kWarped)) return input_texel(ivec2(uv * input_size + 1e-3));
    return input_near(sharp_uv(uv, input_size, pixel_span), block_uv, input_span, input_span);
}
