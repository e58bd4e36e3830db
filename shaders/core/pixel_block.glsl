// The main() of a fused pass. With PACKED defined, a fragment draws a block of 2x2 pixels, and the
// compiler computes once whatever depends only on `block_px`.
#ifdef PACKED
out uvec4 result;

uint packed_pixel(vec2 offset) {
    fragment_px = block_px + offset;
    ivec4 bytes = ivec4(clamp(footprint_or(pass_color()), 0.0, 1.0) * 255.0 + 0.5);
    return uint(bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24);
}

void main() {
    block_px = 2.0 * gl_FragCoord.xy;
    result.x = packed_pixel(vec2(-0.5, -0.5));
    result.y = packed_pixel(vec2(0.5, -0.5));
    result.z = packed_pixel(vec2(-0.5, 0.5));
    result.w = packed_pixel(vec2(0.5, 0.5));
}
#else
out vec4 result;

void main() {
    block_px = fragment_px = gl_FragCoord.xy;
    result = footprint_or(pass_color());
}
#endif
