vec4 shade(vec2 uv, Params p) {
    return p.color;
}
