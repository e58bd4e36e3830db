#include "lib/random.glsl"

uniform float strength;  // = 1.0; // How far the blocks and the colours are displaced.

// The damage changes this many times.
const float kSteps = 12.0;

vec4 either_clip(vec2 uv, bool is_next) {
    return is_next ? getToColor(fract(uv)) : getFromColor(fract(uv));
}

// A digital stream breaks up: bands tear sideways, and blocks of the next clip arrive early.
vec4 transition(vec2 uv) {
    int seed = int(progress * kSteps);
    float damage = sqrt(max(1.0 - abs(2.0 * progress - 1.0), 0.0));
    vec2 at = uv * vec2(ratio, 1.0) / min(ratio, 1.0);
    vec4 band = random4(ivec2(0, 9.0 * at.y + 1.5 * random(ivec2(1, 23.0 * at.y), seed)), seed);
    vec4 block = random4(ivec2(vec2(3.0 + 5.0 * band.z, 18.0) * at + vec2(8.0 * band.w, 0.0)), seed + 64);

    vec2 shift = vec2(0.0);
    if (band.x < 0.55 * damage) shift.x += 0.3 * (band.y - 0.5);
    if (block.x < 0.18 * damage) shift += 0.2 * (block.yz - 0.5);
    vec2 from = uv + strength * damage * shift;
    vec2 split = vec2(strength * damage * (0.004 + 0.025 * band.y * band.y) / max(ratio, 1.0), 0.0);

    bool is_next = mix(0.2, 0.8, 0.5 * (band.w + block.w)) < progress;
    vec4 red = either_clip(from + split, is_next);
    vec4 green = either_clip(from, is_next);
    vec4 blue = either_clip(from - split, is_next);
    vec4 color = vec4(red.r, green.g, blue.b, max(green.a, max(red.a, blue.a)));
    return block.x > 1.0 - 0.04 * damage ? color.gbra : color;
}
