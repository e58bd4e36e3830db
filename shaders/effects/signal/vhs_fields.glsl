// The first frame has no earlier field, and so shows both of its own.
vec4 shade(vec2 uv, Params p) {
    bool is_older = (int(uv.y * kSize.y) & 1) != p.field && before_color() != vec4(0.0);
    return is_older ? before_color() : fresh_color();
}
