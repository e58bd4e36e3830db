vec4 shade(vec2 uv, Params p) {
    vec4 color = input_color();
    return vec4(color.rgb * (p.gain * (1.0 + p.hum * cos_turns(uv.y + p.hum_turns))), color.a);
}
