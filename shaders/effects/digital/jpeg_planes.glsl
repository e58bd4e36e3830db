// A transparent pixel takes the mean colour around it, since black would bleed into a sprite's edge.
vec3 filled_color(vec2 px, Params p) {
    vec4 own = input_color(px / input_size);
    if (!p.has_alpha) return own.rgb;
    vec4 sum = premultiply(own) * 1000.0;
    for (int i = 0; i < 9; ++i) sum += premultiply(input_color((px + 5.0 * vec2(i % 3 - 1, i / 3 - 1)) / input_size));
    return sum.rgb / max(sum.a, 1e-4);
}

// Converts to JFIF's YCbCr, in 8-bit steps around 0. jpeg.cpp describes the layout.
vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    bool is_luma = at.y < p.luma_rows;
    int half_width = int(kSize.x) / 2;
    bool is_red = at.x >= half_width;
    vec3 weights = is_luma ? vec3(0.299, 0.587, 0.114) : is_red ? vec3(0.5, -0.418688, -0.081312) : vec3(-0.168736, -0.331264, 0.5);

    // A bilinear read between four pixels averages them.
    float pitch = is_luma ? 1.0 : 2.0;
    ivec2 in_plane = is_luma ? at : at - ivec2(is_red ? half_width : 0, p.luma_rows);
    vec2 first = (vec2(4 * in_plane.x, in_plane.y) + 0.5) * pitch;
    vec4 samples;
    for (int i = 0; i < 4; ++i) {
        samples[i] = dot(weights, filled_color(first + vec2(float(i) * pitch, 0.0), p));
    }
    return 255.0 * samples - (is_luma ? 128.0 : 0.0);
}
