// Adds the screen, and its reflection, to the housing of bezel_housing.glsl.
vec4 shade(vec2 uv, Params p) {
    vec4 housing = housing_color();
    float weight = housing.a * (255.0 / 128.0) - 127.0 / 128.0;

    // The housing mirrors the screen about its curved edge. The dark rim of the glass is skipped.
    vec2 on_screen = (block_uv * kSize - p.screen_corner) * (1.0 / p.screen_size);
    vec2 bend = p.curvature * 0.5 * (on_screen - 0.5) * (2.0 * on_screen.yx - 1.0) * (2.0 * on_screen.yx - 1.0);
    vec2 edge = clamp(on_screen + bend, 0.035, 0.965) - bend;
    vec3 reflected = p.reflection * glow_color(edge + 1.5 * (edge - on_screen)).rgb;

    vec3 light = premultiply(input_color()).rgb * max(weight, 0.0) + reflected * max(-weight, 0.0);
    return vec4(housing.rgb + (1.0 - housing.rgb) * light, 1.0);
}
