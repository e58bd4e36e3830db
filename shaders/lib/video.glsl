// Analogue television's luma, and its two colour differences.

const vec3 kVideoLuma = vec3(0.299, 0.587, 0.114);
const vec2 kVideoChromaScale = vec2(0.492, 0.877);

vec3 to_yuv(vec3 color) {
    float y = dot(color, kVideoLuma);
    return vec3(y, (color.br - y) * kVideoChromaScale);
}

vec3 from_yuv(float y, vec2 chroma) {
    vec2 difference = chroma / kVideoChromaScale;
    float green = -dot(difference, kVideoLuma.br) / kVideoLuma.g;
    return y + vec3(difference.y, green, difference.x);
}

// The subcarrier at the four samples of one cycle, as the axes that U and V ride on. Its phase
// moves on by `line_turns` each line, and PAL turns V over on every other line.
mat2x4 subcarrier(int line, float line_turns, float turns, bool is_pal) {
    float phase = fract(float(line) * line_turns) + turns;
    float c = cos_turns(phase);
    float s = cos_turns(phase - 0.25);
    float v_sign = is_pal && (line & 1) == 1 ? -1.0 : 1.0;
    return mat2x4(vec4(s, c, -s, -c), v_sign * vec4(c, -s, -c, s));
}

// Four numbers of mean 0 and variance 1, from four that are uniform from 0 to 1.
vec4 as_noise(vec4 chance) {
    return (chance - 0.5) * 3.4641;
}
