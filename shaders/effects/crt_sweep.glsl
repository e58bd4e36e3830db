#include "lib/color.glsl"

// The amplifier takes `rise` pixels to go from one pixel's voltage to the next: at most 3, so that
// four pixels cover it. It comes before the tube's gamma, which keeps dark outlines dark.
vec4 shade(vec2 uv, Params p) {
    float rise = max(mix(3.0, 0.5, p.sharpness), input_size.x / kSize.x);
    float x = uv.x * input_size.x;
    float seam = roundEven(x);
    vec3 crossed = smoothstep(-0.5, 0.5, (x - seam - vec3(-1.0, 0.0, 1.0)) / rise);

    int line = int(uv.y * kSize.y);
    ivec2 after = ivec2(seam, p.interlace ? 2 * line + p.field : line);
    vec4 drive = premultiply(input_texel(after - ivec2(2, 0))) * (1.0 - crossed.x) +
                 premultiply(input_texel(after - ivec2(1, 0))) * (crossed.x - crossed.y) +
                 premultiply(input_texel(after)) * (crossed.y - crossed.z) +
                 premultiply(input_texel(after + ivec2(1, 0))) * crossed.z;
    return vec4(to_linear(unpremultiply(drive).rgb), drive.a);
}
