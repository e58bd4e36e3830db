// PAL's delay line: a phase error rotates two lines' hues in opposite directions, so it cancels.
#include "lib/video.glsl"

vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    vec4 here = input_texel(at);
    vec4 above = input_texel(ivec2(at.x, abs(at.y - 1)));
    return with_chroma(here, 0.5 * (chroma_in(here) + chroma_in(above)));
}
