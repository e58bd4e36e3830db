vec4 moved(vec2 uv, vec2 shift, Params p) {
    vec2 from = uv - shift / p.grid;
    if (p.is_whole && !kWarped) return input_texel(ivec2(floor(from * input_size)));
    return input_color(from);
}

vec4 shade(vec2 uv, Params p) {
    vec4 red = premultiply(moved(uv, p.red, p));
    vec4 green = premultiply(moved(uv, p.green, p));
    vec4 blue = premultiply(moved(uv, p.blue, p));
    return unpremultiply(vec4(red.r, green.g, blue.b, max(red.a, max(green.a, blue.a))));
}
