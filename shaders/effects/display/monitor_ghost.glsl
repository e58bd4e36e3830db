vec4 shade(vec2 uv, Params p) {
    vec3 own = input_texel(ivec2(uv * input_size)).rgb;
    return vec4(own + p.ghost * input_color(uv + p.offset).brg, 1.0);
}
