// Takes one sample of a larger image for each pixel.
#define SMOOTH_WARP
vec2 input_position(vec2 uv, Params p) {
    return uv;
}

vec4 shade(vec2 uv, Params p) {
    return input_color();
}
