vec4 shade(vec2 uv, Params p) {
    float past_edge_px = uv.x * kSize.x - p.edge_px;
    if (abs(past_edge_px) < 0.5 * p.divider_px) return vec4(1.0);
    return past_edge_px < 0.0 ? before_color() : after_color();
}
