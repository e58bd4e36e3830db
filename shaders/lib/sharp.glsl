// Where a bilinear read gives flat pixels whose seams are one screen pixel wide. `span` is how
// much of uv a screen pixel covers.
vec2 sharp_uv(vec2 uv, vec2 size, vec2 span) {
    vec2 at = uv * size;
    vec2 seam = floor(at + 0.5);
    return (seam + clamp((at - seam) / min(span * size, 1.0), -0.5, 0.5)) / size;
}
