#include "lib/random.glsl"

uniform float lines;  // = 240.0; // The number of lines of snow along the shorter side.

// A television changes channel: one station fades into snow, and the next locks on.
vec4 transition(vec2 uv) {
    int seed = int(progress * 9973.0);
    float lost = smoothstep(0.0, 0.7, 1.0 - abs(2.0 * progress - 1.0));
    vec2 at = uv * lines * vec2(0.7 * ratio, 1.0) / min(ratio, 1.0);
    int line = int(at.y);

    // A weak signal loses horizontal sync, so lines jitter and the picture bends.
    float bend = sin(9.0 * uv.y + 31.0 * progress) + 0.5 * sin(23.0 * uv.y - 57.0 * progress);
    float shift = lost * lost * (0.04 * bend + 0.05 * (random(ivec2(-1, line), seed) - 0.5));
    vec2 from = vec2(shift == 0.0 ? uv.x : fract(uv.x + shift), uv.y);
    vec4 color = progress < 0.5 ? getFromColor(from) : getToColor(from);
    color.rgb = mix(color.rgb, vec3(dot(color.rgb, vec3(0.3, 0.59, 0.11))), lost);

    float grain = mix(random(ivec2(at.x, line), seed), random(ivec2(at.x + 1.0, line), seed), fract(at.x));
    float hum = 0.92 + 0.08 * sin(7.0 * uv.y + 19.0 * progress);
    // Dim snow with sparse bright specks stays under the thresholds for flashing.
    float snow = hum * (0.04 + 0.36 * grain + 0.55 * smoothstep(0.86, 1.0, grain));
    return mix(color, vec4(vec3(snow), 1.0), lost * (0.35 + 0.65 * lost));
}
