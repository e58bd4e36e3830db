// The search for a palette's nearest colour. A stage's prelude defines EACH_COLOR(DO), which has
// DO(place, rgb) for each colour: its Oklab, or its place along a ramp, and its 0xRRGGBB.

// Keeps the nearest colour so far. The cost is the squared distance, minus a term common to all.
void consider(vec3 wanted, vec3 place, int rgb, inout float min_cost, inout int nearest) {
    vec3 slope = -2.0 * place;
    float cost = dot(place, place) + slope.x * wanted.x + slope.y * wanted.y + slope.z * wanted.z;
    nearest = cost < min_cost ? rgb : nearest;
    min_cost = cost < min_cost ? cost : min_cost;
}

vec3 unpack_rgb(int rgb) {
    return vec3((ivec3(rgb) >> ivec3(16, 8, 0)) & 255) / 255.0;
}
