// Each pixel is one subcarrier cycle, modulated by chroma and added to luma.
#include "lib/video.glsl"

// Each sample's weights for the chroma of the previous, current and next cycle.
const mat3x4 kSpread = mat3x4(0.375, 0.125, 0.0, 0.0, 0.625, 0.875, 0.875, 0.625, 0.0, 0.0, 0.125, 0.375);

vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    mat3x2 chroma = mat3x2(chroma_in(lines_texel(at - ivec2(1, 0))), chroma_in(lines_texel(at)),
                           chroma_in(lines_texel(at + ivec2(1, 0))));
    mat2x4 levels = kSpread * transpose(chroma);
    mat2x4 carrier = subcarrier(at.y, p.line_turns, p.turns, p.system == kSystemPal);
    vec4 wave = levels[0] * carrier[0] + levels[1] * carrier[1];
    return p.has_own_wire ? wave : wave + luma_color();
}
