// Adds the cable's echo and noise. The receiver's automatic gain control restores the level.
#include "lib/random.glsl"
#include "lib/video.glsl"

// The delay is an integer number of subcarrier cycles, so that the echo does not change the hue.
const int kEchoCycles = 4;

vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    vec4 echo = input_texel(at - ivec2(kEchoCycles, 0));
    return mix(input_texel(at), echo, p.ghost / (1.0 + p.ghost)) +
           p.noise * as_noise(random4(at, p.seed));
}
