vec4 shade(vec2 uv, Params p) {
    return unpremultiply(mix(premultiply(from_color()), premultiply(to_color()), p.share));
}
