uniform float angle;     // = 0.0; // The direction in which the edge moves, in degrees clockwise from rightwards.
uniform float softness;  // = 0.01; // The width of the edge, as a fraction of its travel.

vec4 transition(vec2 uv) {
    vec2 size = vec2(ratio, 1.0);
    vec2 forward = vec2(cos(radians(angle)), -sin(radians(angle)));
    float along = 0.5 + dot((uv - 0.5) * size, forward) / dot(size, abs(forward));
    float width = max(softness, 1e-5);
    float behind = progress * (1.0 + width) - along;
    return mix(getFromColor(uv), getToColor(uv), smoothstep(0.0, width, behind));
}
