// The vertical blanking bar is nearly black. The sync pulses in its second seventh are fully black
// except for a gap at each half line, which gives the bar its hammer shape.
float blanking_level(vec2 at) {
    bool is_sync_row = at.y > 0.14 && at.y < 0.29;
    bool is_equalising_row = at.y < 0.43;
    bool is_pulse = is_sync_row ? abs(at.x - 0.38) > 0.04 && at.x < 0.94
                                : is_equalising_row && abs(at.x - 0.44) < 0.02;
    return is_pulse ? 0.0 : 0.07;
}

vec4 shade(vec2 uv, Params p) {
    // A signal is made of whole lines, so it moves by whole rows.
    float bar_rows = floor(p.bar * kSize.y + 0.5);
    float period = kSize.y + bar_rows;
    float row = mod(uv.y * kSize.y + floor(p.turns * period + 0.5), period);

    vec4 picture = input_texel(ivec2(uv.x * kSize.x, row));
    float level = blanking_level(vec2(uv.x, (row - kSize.y) / max(bar_rows, 1.0)));
    return row < kSize.y ? picture : vec4(vec3(level), 1.0);
}
