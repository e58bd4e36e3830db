#include "lib/lanes.glsl"

vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    ivec2 tile = p.is_across ? ivec2(at.x >> 2, at.y) : ivec2(at.x, at.y >> 2);
    vec4 choices = vec4(part0_texel(tile).a, part1_texel(tile).a, part2_texel(tile).a, part3_texel(tile).a);
    return vec4(lane(choices, p.is_across ? at.x : at.y));
}
