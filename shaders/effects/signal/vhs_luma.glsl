// Tape damage to the pre-emphasised luma. De-emphasis on playback then gives each defect a tail to
// the right.
#include "lib/random.glsl"
#include "lib/video.glsl"

// FM deviation is limited, so the hardest edges lose their pre-emphasis and smear.
const float kDarkClip = -0.3;
const float kWhiteClip = 1.35;

const float kFadedLevel = 0.55;

// Where the carrier is weak, the demodulator outputs dashes, mostly white.
vec4 with_snow(vec4 level, vec4 hiss, float snow, ivec2 at, int seed) {
    vec4 line = random4(ivec2(-1, at.y), seed);
    float along = (float(at.x) + 64.0 * line.x) / (1.5 + 7.0 * line.y * line.y);
    vec4 dash = random4(ivec2(along, at.y), seed + 1);
    float is_struck = step(dash.x + dash.w / 256.0, 0.55 * snow * snow + 0.002 * step(0.01, snow));
    float fade = 1.0 - 0.7 * fract(along);
    vec4 struck = (dash.y < 0.25 ? -0.2 : 0.8 + dash.z) + 0.25 * hiss;
    return mix(level + 0.3 * snow * hiss, struck, is_struck * fade);
}

vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    vec3 line = lines_texel(ivec2(1, at.y)).xyz;
    vec4 hiss = as_noise(random4(at, p.seed));

    vec4 level = mix(clamp(input_color(), kDarkClip, kWhiteClip), vec4(kFadedLevel), p.fade);
    level += 0.085 * p.noise * p.roughness * hiss;
    level = with_snow(level, hiss, line.x, at, p.seed);

    float into_dropout = (uv.x - line.y) / max(line.z, 1e-6);
    float lost = into_dropout > 0.0 && into_dropout < 1.0 ? 1.0 - into_dropout * into_dropout : 0.0;
    return mix(level, 1.15 + 0.4 * into_dropout * lost * hiss, lost);
}
