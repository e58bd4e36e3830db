// Incremental Gaussian blur: each weight is the previous one times a ratio that shrinks by a
// constant factor, so the loop needs no exp().
vec4 shade(vec2 uv, Params p) {
    ivec2 centre = ivec2(uv * kSize);
    ivec2 stride = ivec2(p.direction);
    float exponent = -0.5 / (p.sigma_px * p.sigma_px);
    // Subtracting the first weight past the radius avoids a discontinuity at the cutoff.
    float floor_weight = exp(exponent * float((p.reach_px + 1) * (p.reach_px + 1)));

    float weight = 1.0;
    float ratio = exp(exponent);
    float fall = ratio * ratio;
    float total = 1.0 - floor_weight;
    vec4 sum = total * input_texel(centre);
    for (int i = 1; i <= p.reach_px; ++i) {
        weight *= ratio;
        ratio *= fall;
        vec4 pair = input_texel(centre + i * stride) + input_texel(centre - i * stride);
        sum += (weight - floor_weight) * pair;
        total += 2.0 * (weight - floor_weight);
    }
    return sum / total;
}
