vec4 shade(vec2 uv, Params p) {
    vec4 color = premultiply(input_color());
    return unpremultiply(color + premultiply(p.background) * (1.0 - color.a));
}
