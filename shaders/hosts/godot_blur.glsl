vec4 shade(vec2 uv, Params p) {
    vec4 sum = p.weights[0] * input_color(uv);
    for (int tap = 1; tap < 4; ++tap) {
        vec2 away = float(tap) * p.step_px / kSize;
        sum += p.weights[tap] * (input_color(uv - away) + input_color(uv + away));
    }
    return sum;
}
