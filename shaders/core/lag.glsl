vec4 shade(vec2 uv, Params p) {
    vec4 fresh = premultiply(fresh_color());
    // mix() may round a weight of 0 to a trace of the past.
    return fresh * (1.0 - p.kept) + before_color() * p.kept;
}
