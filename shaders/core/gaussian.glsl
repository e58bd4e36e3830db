float weight_at(int distance_px, float sigma_px) {
    return exp(-0.5 * float(distance_px * distance_px) / (sigma_px * sigma_px));
}

vec4 shade(vec2 uv, Params p) {
    ivec2 centre = ivec2(uv * kSize);
    ivec2 stride = ivec2(p.direction);
    // Lowering the curve to meet zero leaves no step where it is cut off.
    float floor_weight = weight_at(p.reach_px + 1, p.sigma_px);

    float total = 1.0 - floor_weight;
    vec4 sum = total * input_texel(centre);
    for (int i = 1; i <= p.reach_px; ++i) {
        float weight = weight_at(i, p.sigma_px) - floor_weight;
        sum += weight * (input_texel(centre + i * stride) + input_texel(centre - i * stride));
        total += 2.0 * weight;
    }
    return sum / total;
}
