vec4 shade(vec2 uv, Params p) {
    vec4 color = input_color();
    float level = thresholds_texel(ivec2(uv * kSize) & (ivec2(thresholds_size) - 1)).r;
    float nudge = p.spread * (0.5 - level) * (255.0 / 256.0);
    return vec4(floor(color.rgb * p.steps + 0.5 + nudge) / p.steps, color.a);
}
