#include "lib/random.glsl"

// A block that matches worse than this would have been coded afresh, and that data is lost.
const float kCutMismatch = 0.14;

vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    ivec2 cell = ivec2((vec2(at) + 0.5) / float(p.block));
    vec3 motion = motion_texel(cell).xyz;
    ivec2 from = at + ivec2(motion.xy);
    vec4 residual = (motion.z < kCutMismatch ? p.residual : 0.0) * (fresh_color() - last_texel(from));
    bool heals = random(cell, p.seed) * p.healing_rate < p.heal;
    return p.is_key || heals ? fresh_color() : clamp(stale_texel(from) + residual, 0.0, 1.0);
}
