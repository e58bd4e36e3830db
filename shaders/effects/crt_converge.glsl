// The three beams meet at the centre of the screen, and part as they are bent away from it.
vec4 shade(vec2 uv, Params p) {
    vec2 error = (2.0 * uv - 1.0) * p.convergence / p.grid.x;
    vec4 red = premultiply(input_color(uv - error));
    vec4 green = premultiply(input_texel(ivec2(uv * kSize)));
    vec4 blue = premultiply(input_color(uv + error));
    return unpremultiply(vec4(red.r, green.g, blue.b, max(green.a, max(red.a, blue.a))));
}
