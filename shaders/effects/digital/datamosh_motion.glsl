// Block matching, by a logarithmic search. Returns where the block was, and how well it matches.

// The mean difference of 16 of a block's pixels from the last frame's. Shorter moves win a tie.
float mismatch(ivec2 corner, ivec2 move, int block) {
    float sum = 0.0;
    for (int i = 0; i < 16; ++i) {
        ivec2 at = corner + (2 * ivec2(i & 3, i >> 2) + ivec2(i >> 2 & 1, i & 1)) * block / 8;
        sum += dot(abs(fresh_texel(at) - last_texel(at + move)), vec4(0.3, 0.5, 0.2, 0.5));
    }
    return sum / 16.0 + 0.0005 * length(vec2(move)) / float(block);
}

vec4 shade(vec2 uv, Params p) {
    ivec2 corner = ivec2(uv * kSize) * p.block;
    ivec2 best = ivec2(0);
    float least = mismatch(corner, best, p.block);
    // The last round repeats the stride of 1, since a coarse step can land beside a narrow valley.
    for (int reach = p.block; reach > 0; reach /= 2) {
        int stride = max(reach / 2, 1);
        ivec2 centre = best;
        for (int i = 0; i < 8; ++i) {
            int around = i < 4 ? i : i + 1;
            ivec2 move = centre + stride * (ivec2(around % 3, around / 3) - 1);
            float error = mismatch(corner, move, p.block);
            best = error < least ? move : best;
            least = min(error, least);
        }
    }
    return vec4(best, least, 0.0);
}
