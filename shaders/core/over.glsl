vec4 shade(vec2 uv, Params p) {
    vec4 above = premultiply(above_color());
    vec4 below = premultiply(below_color());
    return unpremultiply(vec4(above.rgb + below.rgb * (1.0 - above.a), below.a + above.a * (1.0 - below.a)));
}
