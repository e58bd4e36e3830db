#include "lib/video.glsl"

vec2 demodulated(ivec2 at, Params p) {
    float turns = p.turns + p.tint / 360.0;
    return 0.5 * input_texel(at) * subcarrier(at.y, p.line_turns, turns, p.system == kSystemPal);
}

vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    vec2 chroma = demodulated(at, p);
    // PAL's delay line: a phase error rotates two lines' hues in opposite directions, so it
    // cancels.
    if (p.system == kSystemPal) {
        chroma = 0.5 * (chroma + demodulated(ivec2(at.x, abs(at.y - 1)), p));
    }
    return vec4(p.saturation * chroma, 0.0, 0.0);
}
