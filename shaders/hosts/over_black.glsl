vec4 shade(vec2 uv, Params p) {
    vec4 color = input_color();
    return vec4(color.rgb * color.a, 1.0);
}
