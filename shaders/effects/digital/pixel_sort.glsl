#include "lib/lanes.glsl"
#include "lib/sorted_lines.glsl"

vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(p.is_upright ? (uv * kSize).yx : uv * kSize);
    int along = p.is_reversed ? p.line_length - 1 - at.x : at.x;
    int place = along + window_offset(at.y, p.window, p.seed);
    along += int(lane(origins_texel(ivec2(place >> 2, at.y)), place));
    return input_texel(pixel_on_line(along, at.y, p.line_length, p.is_upright, p.is_reversed));
}
