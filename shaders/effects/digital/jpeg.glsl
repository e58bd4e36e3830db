#include "lib/lanes.glsl"

float sample_at(ivec2 at) {
    return lane(planes_texel(ivec2(at.x >> 2, at.y)), at.x) / 255.0;
}

vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    ivec2 coarse = (at >> 1) + ivec2(0, p.luma_rows);
    float y = sample_at(at) + 128.0 / 255.0;
    float cb = sample_at(coarse);
    float cr = sample_at(coarse + ivec2(2 * int(planes_size.x), 0));
    return vec4(y + vec3(1.402 * cr, -0.344136 * cb - 0.714136 * cr, 1.772 * cb), input_color().a);
}
