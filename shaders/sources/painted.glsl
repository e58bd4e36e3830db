vec4 shade(vec2 uv, Params p) {
    vec4 painted = painted_color();
    vec4 color = painted + premultiply(p.background) * (1.0 - painted.a);
    return p.is_opaque ? color : unpremultiply(color);
}
