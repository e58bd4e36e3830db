// Luma is the composite signal minus the extracted chroma.
vec4 shade(vec2 uv, Params p) {
    return input_color() - wave_color();
}
