#include "lib/color.glsl"
#include "lib/sorted_lines.glsl"

// The brightness of four pixels, from 1 to 255, or 0 for one that stays in place.
vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    int first = 4 * at.x - window_offset(at.y, p.window, p.seed);
    vec4 levels;
    for (int i = 0; i < 4; ++i) {
        int along = first + i;
        vec4 color = input_texel(pixel_on_line(along, at.y, p.line_length, p.is_upright, p.is_reversed));
        float level = min(luma(color.rgb), 1.0);
        bool moves = along >= 0 && along < p.line_length && color.a > 0.5 && level >= p.low && level <= p.high;
        levels[i] = moves ? 1.0 + round(254.0 * level) : 0.0;
    }
    return levels;
}
