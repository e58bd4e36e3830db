// Red is 1 for a triangle that hides an area, and 0 for one that reveals it.
vec4 shade(vec4 color, vec4 detail) {
    return vec4(color.rrr, 1.0);
}
