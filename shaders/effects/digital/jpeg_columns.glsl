#include "lib/dct.glsl"

// The DCT down each block's columns, or its inverse.
vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    int own = at.y & 7;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 8; ++i) {
        sum += input_texel(ivec2(at.x, at.y - own + i)) * (p.is_inverse ? dct_weight(i, own) : dct_weight(own, i));
    }
    return sum;
}
