// Red says whether the triangle hides, or shows again.
vec4 shade(vec4 color, vec4 detail) {
    return vec4(color.rrr, 1.0);
}
