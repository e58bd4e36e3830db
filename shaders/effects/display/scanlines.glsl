#include "lib/nyquist.glsl"

// The second harmonic narrows the gaps and flattens the lines between them.
const float kOvertone = 0.25;

vec4 shade(vec2 uv, Params p) {
    float lines = p.grid.y / p.spacing;
    float lines_per_px = lines * pixel_span.y;

    // The gap is centred on each line's last row. At two rows per line, a gap that fell between
    // rows would be invisible.
    float wave = cos_turns(uv.y * lines + (0.5 / kSize.y * lines - p.phase));
    float overtone = 2.0 * wave * wave - 1.0;
    float shown = p.is_whole && !kWarped ? 1.0 : resolvable(lines_per_px);
    float depth = p.strength / (1.0 + kOvertone);
    float gap = shown * wave + kOvertone * resolvable(2.0 * lines_per_px) * overtone;

    // Lines gain the brightness that gaps lose. Bright colours are dimmed just enough to avoid
    // clipping, which would cause moire.
    vec4 color = input_color();
    vec3 level = color.rgb * (1.0 - color.rgb * (depth / (1.0 + depth)));
    return vec4(level * (1.0 - depth * gap), color.a);
}
