vec4 shade(vec2 uv, Params p) {
    vec4 fresh = premultiply(fresh_color());
    // mix() is avoided because its rounding can leak the previous frame even at a weight of 0.
    return fresh * (1.0 - p.kept) + before_color() * p.kept;
}
