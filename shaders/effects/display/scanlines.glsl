// The overtone narrows the gaps and flattens the lines between them.
const float kOvertone = 0.25;

// A wave near two pixels long beats against the pixels, so it fades before it gets there.
float resolvable(float cycles_per_px) {
    return clamp((0.49 - cycles_per_px) * (1.0 / 0.11), 0.0, 1.0);
}

vec4 shade(vec2 uv, Params p) {
    float lines = p.grid.y / p.spacing;
    float lines_per_px = lines * pixel_span.y;

    // The gap is centred on each line's last row. On the seam, two rows a line would show nothing.
    float wave = cos_turns(uv.y * lines + (0.5 / kSize.y * lines - p.phase));
    float overtone = 2.0 * wave * wave - 1.0;
    float shown = p.is_whole && !kWarped ? 1.0 : resolvable(lines_per_px);
    float depth = p.strength / (1.0 + kOvertone);
    float gap = shown * wave + kOvertone * resolvable(2.0 * lines_per_px) * overtone;

    // Lines gain what gaps lose, so dark colours keep their brightness. Bright ones give way just
    // enough that nothing clips, which would make moire of its own.
    vec4 color = input_color();
    vec3 level = color.rgb * (1.0 - color.rgb * (depth / (1.0 + depth)));
    return vec4(level * (1.0 - depth * gap), color.a);
}
