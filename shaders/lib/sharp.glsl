// Sharp bilinear: adjusts uv so that a bilinear read gives flat texels, blended over one screen
// pixel at their edges. `span` is a screen pixel's size in uv.
vec2 sharp_uv(vec2 uv, vec2 size, vec2 span) {
    // Clamping to 0..1 is cheaper on the CPU than to any other range, or than min().
    vec2 at = uv * size;
    vec2 seam = roundEven(at);
    vec2 crossed = clamp((at - seam) / clamp(span * size, 0.0, 1.0) + 0.5, 0.0, 1.0);
    return (seam - 0.5 + crossed) * (1.0 / size);
}
