vec4 shifted(vec2 uv, float shift) {
    return premultiply(input_texel(ivec2(vec2(fract(uv.x - shift), uv.y) * input_size)));
}

vec4 shade(vec2 uv, Params p) {
    vec3 shift = shifts_texel(ivec2(0, uv.y * p.grid.y)).rgb;
    vec4 red = shifted(uv, shift.r);
    vec4 green = shifted(uv, shift.g);
    vec4 blue = shifted(uv, shift.b);
    return unpremultiply(vec4(red.r, green.g, blue.b, max(red.a, max(green.a, blue.a))));
}
