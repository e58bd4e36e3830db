// Box filter: averages the input area that this pixel covers.
vec4 shade(vec2 uv, Params p) {
    vec2 cell = input_size / kSize;
    vec2 low = floor(uv * kSize) * cell;
    vec2 high = low + cell;

    vec4 sum = vec4(0.0);
    for (int y = 0; y < int(p.taps.y); ++y) {
        for (int x = 0; x < int(p.taps.x); ++x) {
            vec2 corner = floor(low) + vec2(x, y);
            vec2 covered = max(min(corner + 1.0, high) - max(corner, low), 0.0);
            sum += covered.x * covered.y * premultiply(input_texel(ivec2(corner)));
        }
    }
    return unpremultiply(sum / (cell.x * cell.y));
}
