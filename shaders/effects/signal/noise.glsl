#include "lib/random.glsl"

vec4 shade(vec2 uv, Params p) {
    vec2 cells = p.grid / p.size;
    vec4 random = random4(ivec2(uv * cells), p.seed) - 0.5;

    // The sum of four uniform values approximates a Gaussian. The factors give a variance of 1.
    float grey = dot(random, vec4(1.732));
    vec3 tint = 4.243 * (random.rgb - dot(random.rgb, vec3(1.0 / 3.0)));
    vec3 grain = (grey + p.color * tint) * inversesqrt(1.0 + p.color * p.color);

    // Grains smaller than a pixel average out, as they would if the picture were shrunk later.
    vec2 shown = min(kSize / cells, 1.0);
    vec4 color = input_color();
    return vec4(color.rgb + p.amount * sqrt(shown.x * shown.y) * grain, color.a);
}
