vec4 shade(vec2 uv, Params p) {
    return input_texel(ivec2(uv * kSize + p.corner));
}
