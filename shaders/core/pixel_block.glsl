// The pixels that one fragment of a fused pass draws: one, or with PACKED defined a block of 2x2.
// Whatever depends only on `block_px` is computed once. Each step runs for every pixel before the
// next step starts, so that a CPU can overlap their arithmetic.
vec2 block_px;
vec2 fragment_px;

#ifdef PACKED
const int kPixelsInBlock = 4;
int block_index;
out uvec4 result;

void start_block() {
    block_px = 2.0 * gl_FragCoord.xy;
}

void select_pixel(int index) {
    block_index = index;
    fragment_px = block_px + (vec2(index & 1, index >> 1) - 0.5);
}

#define EACH_PIXEL(work) select_pixel(0); work; select_pixel(1); work; select_pixel(2); work; select_pixel(3); work

void write_pixel(vec4 color) {
    ivec4 bytes = ivec4(clamp(color, 0.0, 1.0) * 255.0 + 0.5);
    result[block_index] = uint(bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24);
}
#else
const int kPixelsInBlock = 1;
const int block_index = 0;
out vec4 result;

void start_block() {
    block_px = fragment_px = gl_FragCoord.xy;
}

#define EACH_PIXEL(work) work

void write_pixel(vec4 color) {
    result = color;
}
#endif

// A pixel's position under a warp that hardly turns or scales, from that of its block. Each column
// then has one x and each row one y, so the compiler shares whatever is computed from them.
vec2 beside(vec2 block) {
    if (kPixelsInBlock == 1) return block;
    vec2 step_between_blocks = vec2(dFdx(block.x), dFdy(block.y));
    return block + (0.5 * vec2(block_index & 1, block_index >> 1) - 0.25) * step_between_blocks;
}
