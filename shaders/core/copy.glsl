vec4 shade(vec2 uv, Params p) {
    return input_color();
}
