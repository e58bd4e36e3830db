// What the way to the set adds: an echo and noise. The set's gain control restores the level.
#include "lib/random.glsl"
#include "lib/video.glsl"

// Whole cycles, so that the echo leaves the hue alone.
const int kEchoCycles = 4;

vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    vec4 echo = input_texel(at - ivec2(kEchoCycles, 0));
    return mix(input_texel(at), echo, p.ghost / (1.0 + p.ghost)) +
           p.noise * as_noise(random4(at, p.seed));
}
