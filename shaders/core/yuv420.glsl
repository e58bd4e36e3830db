#include "lib/color.glsl"

vec3 over_black(ivec2 pixel) {
    return premultiply(input_texel(pixel)).rgb;
}

// BT.709 in limited range. Luma fills the top two thirds, and Cb and Cr lie side by side below.
vec4 shade(vec2 uv, Params p) {
    ivec2 pixel = ivec2(uv * kSize);
    ivec2 plane = ivec2(kSize) / ivec2(2, 3);
    if (pixel.y < 2 * plane.y) return vec4((16.0 + 219.0 * luma(over_black(pixel))) / 255.0);

    ivec2 corner = 2 * (pixel % plane);
    vec3 mean = (over_black(corner) + over_black(corner + ivec2(1, 0)) +
                 over_black(corner + ivec2(0, 1)) + over_black(corner + 1)) / 4.0;
    float chroma = pixel.x < plane.x ? (mean.b - luma(mean)) / 1.8556
                                     : (mean.r - luma(mean)) / 1.5748;
    return vec4((128.0 + 224.0 * chroma) / 255.0);
}
