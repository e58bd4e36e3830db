#include "lib/palette.glsl"

vec4 shade(vec2 uv, Params p) {
    return vec4(unpack_rgb(int(chosen_color().a)), input_color().a);
}
