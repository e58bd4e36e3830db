const float kRadius = 0.42;  // The circle's radius, as a fraction of the shorter side.

// White, yellow, cyan, green, magenta, red, blue and black: the three bits of a falling count.
vec3 color_bar(float across) {
    int count = 7 - int(across * 8.0);
    return vec3(ivec3(count >> 1, count >> 2, count) & 1);
}

// Vertical lines that are 6, 4, 3, 2 and 1 pixels wide.
vec3 fine_lines(float across, float x_px) {
    float group = floor(across * 5.0);
    float width_px = group == 0.0 ? 6.0 : 5.0 - group;
    return vec3(mod(floor(x_px / width_px), 2.0));
}

vec3 hue_sweep(float across) {
    return clamp(abs(fract(across + vec3(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0, 0.0, 1.0);
}

// `at` runs from 0 to 1 across the circle.
vec3 inside_circle(vec2 at, float x_px) {
    if (at.y < 0.16) return vec3(at.x < 0.5 ? 0.92 : 0.06);
    if (at.y < 0.42) return 0.85 * color_bar(at.x);
    if (at.y < 0.54) return vec3(floor(at.x * 8.0) / 7.0);
    if (at.y < 0.68) return fine_lines(at.x, x_px);
    if (at.y < 0.82) return hue_sweep(at.x);
    return vec3(clamp((at.x - 0.12) / 0.76, 0.0, 1.0));
}

vec3 squared_paper(vec2 from_centre_px, float side_px) {
    float cell_px = max(floor(side_px / 12.0), 4.0);
    vec2 in_cell = mod(floor(from_centre_px), cell_px);
    return min(in_cell.x, in_cell.y) < max(floor(side_px / 360.0), 1.0) ? vec3(0.7)
                                                                        : vec3(0.16, 0.18, 0.24);
}

vec4 shade(vec2 uv, Params p) {
    vec2 from_centre_px = (uv - 0.5) * kSize;
    float side_px = min(kSize.x, kSize.y);
    float radius_px = kRadius * side_px;
    float outside_px = length(from_centre_px) - radius_px;

    vec2 in_circle = clamp(0.5 + 0.5 * from_centre_px / radius_px, 0.0, 0.999);
    vec3 color = mix(squared_paper(from_centre_px, side_px),
                     inside_circle(in_circle, uv.x * kSize.x), coverage(outside_px));
    color = mix(color, vec3(1.0), coverage(abs(outside_px) - 0.004 * side_px));

    vec2 dot_px = 1.1 * radius_px * vec2(sin(kTau * p.turn), -cos(kTau * p.turn));
    float in_dot = coverage(distance(from_centre_px, dot_px) - 0.025 * side_px);
    return vec4(mix(color, vec3(1.0, 0.62, 0.1), in_dot), 1.0);
}
