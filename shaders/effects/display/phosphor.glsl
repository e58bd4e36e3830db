#include "lib/color.glsl"
#include "lib/glow.glsl"

vec4 shade(vec2 uv, Params p) {
    vec4 color = input_color();
    float level = mix(to_glow(vec3(p.black_level)).g, 1.0, luma(to_glow(color.rgb)));

    // As on overexposed film, the stronger channels fill first: amber goes to white through yellow.
    vec3 tint = pow(max(to_glow(p.color.rgb), 1e-6), vec3(1.0 - p.bleach * level * level));
    return vec4(from_glow(level * tint), color.a);
}
