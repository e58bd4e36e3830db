// Colour-under recording: chroma has its own low-frequency carrier, whose phase is the hue.
#include "lib/random.glsl"
#include "lib/video.glsl"

vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    // The deck cancels adjacent-track crosstalk by adding the field's previous line, which shifts
    // colour downwards.
    vec2 chroma = 0.5 * (chroma_in(input_texel(at)) + chroma_in(input_texel(at - ivec2(0, 2))));

    vec2 fault = lines_texel(ivec2(0, at.y)).zw;
    chroma = cos_turns(fault.x) * chroma + cos_turns(fault.x - 0.25) * vec2(-chroma.y, chroma.x);

    vec4 streaks = as_noise(random4(ivec2(at.x, at.y >> 1), p.seed + 2));
    vec4 blotches = as_noise(random4(ivec2((at.x + 3 * (at.y >> 1)) >> 3, at.y >> 1), p.seed + 3));
    chroma += 0.055 * p.chroma_noise * p.roughness * (streaks.xy + 0.4 * blotches.xy);
    return with_chroma(luma_color(), p.saturation * (1.0 - fault.y) * chroma);
}
