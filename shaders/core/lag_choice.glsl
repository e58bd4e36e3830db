vec4 shade(vec2 uv, Params p) {
    return unpremultiply(p.shows_first ? first_color() : second_color());
}
