// Demodulates the extracted chroma wave. Luma is the composite signal minus that wave.
#include "lib/video.glsl"

vec4 shade(vec2 uv, Params p) {
    float turns = p.turns + p.tint / 360.0;
    mat2x4 carrier = subcarrier(int(uv.y * kSize.y), p.line_turns, turns, p.system == kSystemPal);
    vec4 luma = p.has_own_wire ? input_color() : input_color() - wave_color();
    return with_chroma(luma, 0.5 * p.saturation * (wave_color() * carrier));
}
