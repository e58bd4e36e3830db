// Lights all the layers that read one mask. The LAYERS macro is their sum.

#include "lib/color.glsl"

float band(float mask, float edge, float rest) {
    // The floor is below one 16-bit step. It keeps smoothstep's edges distinct and a mask of 0
    // dark.
    edge = max(edge, 1e-6);
    float lit = smoothstep(0.8 * edge, edge, mask);
    float fresh = 1.0 - smoothstep(edge, edge + 0.1, mask);
    return lit * max(fresh, rest);
}

vec4 shade(vec2 uv, Params p) {
    vec4 texel = mask_texel(ivec2(uv * mask_size));
    float red = texel.r;
    float green = texel.g;
    float blue = texel.b;
    float alpha = texel.a;
    float brightness = luma(texel.rgb) * texel.a;
    return vec4(LAYERS, 1.0);
}
