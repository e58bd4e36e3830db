vec4 shade(vec2 uv, Params p) {
    return vec4(first_color().rgb + second_color().rgb, 1.0);
}
