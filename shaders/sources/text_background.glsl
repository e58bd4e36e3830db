vec4 shade(vec2 uv, Params p) {
    vec4 text = text_color();
    return unpremultiply(mix(premultiply(p.background), vec4(text.rgb, 1.0), text.a));
}
