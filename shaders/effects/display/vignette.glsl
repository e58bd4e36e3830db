vec4 shade(vec2 uv, Params p) {
    // Measured from the centre, so that every corner is at 1 whatever the picture's shape.
    float reach = length(block_uv - 0.5) * sqrt(2.0);
    float beyond = clamp((reach - p.radius) * (1.0 / (1.0 - p.radius)), 0.0, 1.0);
    vec4 color = input_color();
    return vec4(mix(color.rgb, p.color.rgb, p.strength * p.color.a * beyond * beyond), color.a);
}
