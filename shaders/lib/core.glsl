// Helpers that every stage can use without an #include.

const float kPi = 3.14159265359;
const float kTau = 6.28318530718;

vec4 premultiply(vec4 color) {
    return vec4(color.rgb * color.a, color.a);
}

vec4 unpremultiply(vec4 color) {
    return vec4(color.rgb / max(color.a, 1e-6), color.a);
}

// Antialiased coverage of a pixel, from its signed distance to a shape's edge in pixels.
float coverage(float outside_px) {
    return clamp(0.5 - outside_px, 0.0, 1.0);
}

// The change in each coordinate from one pixel to the next. It is never zero.
vec2 span_of(vec2 position) {
#ifdef PACKED
    position *= 0.5;  // Neighbouring fragments are two pixels apart.
#endif
    return fwidth(position) + 1e-9;
}

// cos(kTau * turns) within 0.0002, at half its cost on the CPU, and the same on every driver.
float cos_turns(float turns) {
    float x = abs(4.0 * fract(turns) - 2.0) - 1.0;
    return x * (1.57025 + x * x * (-0.64171 + x * x * 0.07146));
}
