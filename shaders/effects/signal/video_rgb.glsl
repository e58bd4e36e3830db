// Converts a group's four samples to straight RGB, and stores each as a 24-bit whole number. TERMS
// has one TERM for each group whose chroma reaches this one, with its weight in each sample.
#include "lib/video.glsl"

#define TERM(offset, weights) sum += outerProduct(weights, chroma_in(lines_texel(at + ivec2(offset, 0))));

vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    mat2x4 sum = mat2x4(0.0);
    TERMS
    mat4x2 chroma = transpose(sum);

    vec4 colors;
    for (int i = 0; i < 4; ++i) {
        vec4 color = vec4(from_yuv(luma_color()[i], chroma[i]), alpha_color()[i]);
        if (p.has_alpha) color = unpremultiply(color);
        colors[i] = dot(roundEven(255.0 * clamp(color.rgb, 0.0, 1.0)), vec3(65536.0, 256.0, 1.0));
    }
    return colors;
}
