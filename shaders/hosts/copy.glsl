vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    return input_texel(p.flips ? ivec2(at.x, int(kSize.y) - 1 - at.y) : at);
}
