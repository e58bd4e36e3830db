vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    return at.y < p.lower_row ? upper_texel(at) : lower_texel(at - ivec2(0, p.lower_row));
}
