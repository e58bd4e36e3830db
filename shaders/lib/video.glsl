// Analogue television's luma weights (BT.601), and the scale factors of U and V.

const vec3 kVideoLuma = vec3(0.299, 0.587, 0.114);
const vec2 kVideoChromaScale = vec2(0.492, 0.877);

vec3 to_yuv(vec3 color) {
    float y = dot(color, kVideoLuma);
    return vec3(y, (color.br - y) * kVideoChromaScale);
}

vec3 from_yuv(float y, vec2 chroma) {
    vec2 difference = chroma * (1.0 / kVideoChromaScale);
    float green = -dot(difference, kVideoLuma.br / kVideoLuma.g);
    return y + vec3(difference.y, green, difference.x);
}

// The U and V subcarriers at the four samples of one cycle. The phase advances by `line_turns` per
// line, and PAL inverts V on alternate lines.
mat2x4 subcarrier(int line, float line_turns, float turns, bool is_pal) {
    float phase = fract(float(line) * line_turns) + turns;
    float c = cos_turns(phase);
    float s = cos_turns(phase - 0.25);
    float v_sign = is_pal && (line & 1) == 1 ? -1.0 : 1.0;
    return mat2x4(vec4(s, c, -s, -c), v_sign * vec4(c, -s, -c, s));
}

// Rescales four uniform numbers from 0..1 to mean 0 and variance 1.
vec4 as_noise(vec4 random) {
    return (random - 0.5) * 3.4641;
}

const float kChromaSteps = 8192.0;

// Stores U and V, as 16 bits each, in the lowest byte of four luma samples, so that one read gives
// both. That changes luma by less than 0.01%, so a reader can use it as it is.
vec4 with_chroma(vec4 luma, vec2 chroma) {
    ivec2 code = ivec2(clamp(chroma * kChromaSteps + 32768.5, 0.0, 65535.0));
    // Zero would become a denormal number, which a driver may flush.
    ivec4 bits = floatBitsToInt(luma + 1e-9);
    return intBitsToFloat((bits & ~255) | ivec4(code >> 8, code & 255));
}

vec2 chroma_in(vec4 group) {
    ivec4 bytes = floatBitsToInt(group) & 255;
    return vec2((bytes.xy << 8 | bytes.zw) - 32768) * (1.0 / kChromaSteps);
}
