// Both colours are premultiplied, and so is the result.
vec3 blend(vec4 below, vec4 above, int mode) {
    if (mode == kBlendAdd) return below.rgb + above.rgb;
    if (mode == kBlendScreen) return below.rgb + above.rgb - below.rgb * above.rgb;
    vec3 uncovered = below.rgb * (1.0 - above.a);
    if (mode == kBlendMultiply) return uncovered + above.rgb * (below.rgb + 1.0 - below.a);
    return uncovered + above.rgb;
}

vec4 shade(vec2 uv, Params p) {
    vec4 below = premultiply(input_color());
    vec4 above = premultiply(layer_color()) * p.opacity;
    return unpremultiply(vec4(blend(below, above, p.blend), below.a + above.a * (1.0 - below.a)));
}
