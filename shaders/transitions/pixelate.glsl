uniform float cells;  // = 12.0; // The number of squares along the shorter side, where they are largest.

// The mosaic grows in a few steps, as on a console. Changing it in every frame would shimmer.
const float kSteps = 8.0;

vec4 transition(vec2 uv) {
    float stage = floor(kSteps * (1.0 - abs(2.0 * progress - 1.0)) + 0.5) / kSteps;
    vec2 side = pow(stage, 1.6) / max(cells, 1.0) * min(ratio, 1.0) / vec2(ratio, 1.0);
    vec2 centre = stage > 0.0 ? 0.5 + (floor((uv - 0.5) / side) + 0.5) * side : uv;

    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; ++i) {
        vec2 at = centre + side * (0.5 * vec2(i & 1, i >> 1) - 0.25);
        sum += 0.25 * mix(getFromColor(at), getToColor(at), smoothstep(0.38, 0.62, progress));
    }
    return sum;
}
