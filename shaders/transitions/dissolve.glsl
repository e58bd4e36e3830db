#include "lib/random.glsl"

uniform float cells;  // = 90.0; // The number of squares along the shorter side.

vec4 transition(vec2 uv) {
    ivec2 cell = ivec2(floor(uv * cells * vec2(ratio, 1.0) / min(ratio, 1.0)));
    return random(cell, 0) < progress ? getToColor(uv) : getFromColor(uv);
}
