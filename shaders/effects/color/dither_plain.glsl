const ivec2 kNeighbours[8] = ivec2[](ivec2(4, 1), ivec2(-1, 4), ivec2(-4, -1), ivec2(1, -4),
                                     ivec2(2, 2), ivec2(-2, 2), ivec2(-2, -2), ivec2(2, -2));

// Returns the mean of the similar neighbours, which has less noise, and an alpha of 1 in a plain
// area. A few are enough, so that the sky stays plain right up to a sprite.
vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    vec3 centre = cells_texel(at).rgb;
    vec4 sum = vec4(centre, 1.0);
    for (int i = 0; i < 8; ++i) {
        vec3 other = cells_texel(at + kNeighbours[i]).rgb;
        vec3 gap = abs(other - centre);
        sum += vec4(other, 1.0) * step(max(gap.r, max(gap.g, gap.b)), p.flat_below);
    }
    return vec4(sum.rgb / sum.a, step(3.5, sum.a));
}
