vec4 shade(vec2 uv, Params p) {
    return unpremultiply(mix(premultiply(input_color()), soft_color(uv), p.share));
}
