vec3 entry(int index) {
    return table_texel(ivec2(index & 1023, index >> 10)).rgb;
}

// Returns the table index below a colour on each axis, and the fraction towards the next entry.
ivec3 locate(vec3 color, vec3 low, vec3 high, int size, out vec3 share) {
    vec3 at = clamp((color - low) / (high - low), 0.0, 1.0) * float(size - 1);
    ivec3 below = min(ivec3(at), size - 2);
    share = at - vec3(below);
    return below;
}

vec3 through_curves(vec3 color, Params p) {
    vec3 share;
    ivec3 below = locate(color, p.curves_min, p.curves_max, p.curves_size, share);
    return mix(vec3(entry(below.r).r, entry(below.g).g, entry(below.b).b),
               vec3(entry(below.r + 1).r, entry(below.g + 1).g, entry(below.b + 1).b), share);
}

// Tetrahedral interpolation: steps from a cell's dark corner to its light corner, largest fraction
// first. It takes four reads instead of eight, and greys depend only on the cube's diagonal.
vec3 through_cube(vec3 color, Params p) {
    vec3 share;
    ivec3 below = locate(color, p.cube_min, p.cube_max, p.cube_size, share);
    ivec3 stride = ivec3(1, p.cube_size, p.cube_size * p.cube_size);
    int dark = p.curves_size + below.r + below.g * stride.g + below.b * stride.b;
    int light = dark + stride.r + stride.g + stride.b;

    float high = max(share.r, max(share.g, share.b));
    float low = min(share.r, min(share.g, share.b));
    float middle = share.r + share.g + share.b - high - low;
    int first = share.r == high ? stride.r : share.g == high ? stride.g : stride.b;
    int last = share.b == low ? stride.b : share.g == low ? stride.g : stride.r;
    return (1.0 - high) * entry(dark) + (high - middle) * entry(dark + first) +
           (middle - low) * entry(light - last) + low * entry(light);
}

vec4 shade(vec2 uv, Params p) {
    vec4 color = input_color();
    if (p.curves_size > 0) color.rgb = through_curves(color.rgb, p);
    if (p.cube_size > 0) color.rgb = through_cube(color.rgb, p);
    return color;
}
