// Luma is whatever was not taken for colour.
vec4 shade(vec2 uv, Params p) {
    return input_color() - wave_color();
}
