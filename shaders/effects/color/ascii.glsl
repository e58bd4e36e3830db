#include "lib/perception.glsl"

vec4 shade(vec2 uv, Params p) {
    // The cells overhang the picture equally on each side.
    vec2 at = uv * kSize + floor(0.5 * (choices_size * p.cell - kSize));
    vec2 cell = floor(at / p.cell);
    vec4 mean = means_texel(ivec2(cell));
    vec4 choice = choices_texel(ivec2(cell));

    int glyph = int(255.0 * choice.a + 0.5);
    vec2 in_atlas = at + (vec2(glyph & 15, glyph >> 4) - cell) * p.cell;
    float covered = atlas_texel(ivec2(in_atlas)).r;

    vec4 paper = premultiply(p.background);
    vec4 ink = premultiply(vec4(choice.rgb, p.color.a));
    vec4 tone = p.has_color ? mix(paper, ink, ink_needed(mean.rgb, p.color, p.background))
                            : vec4(mean.rgb, 1.0);
    vec4 behind = mix(paper, tone, p.fill);
    vec4 color = unpremultiply(covered * ink + (1.0 - covered * ink.a) * behind);
    return vec4(color.rgb, color.a * mean.a);
}
