#include "lib/random.glsl"

vec4 shifted(vec2 uv, float shift, Params p) {
    uv.x -= shift;
    return premultiply(input_texel(ivec2((p.wrap ? fract(uv) : uv) * input_size)));
}

// A move of up to `max_offset`, by whole grid pixels, as a fraction of the picture.
vec2 jolt(vec2 dice, Params p) {
    return round((2.0 * dice - 1.0) * p.max_offset * vec2(1.0, 0.4)) / p.grid;
}

vec2 displaced(vec2 uv, Params p) {
    vec2 cell = floor(uv * p.grid) / max(p.band, 1.0);
    vec4 row = random4(ivec2(-1, cell.y), p.seed);
    vec4 block = random4(ivec2(cell.x / (1.0 + 4.0 * row.x) + row.y, cell.y), p.seed);
    return block.x < p.blocks ? uv - jolt(block.yz, p) : uv;
}

vec4 shade(vec2 uv, Params p) {
    vec3 shift = shifts_texel(ivec2(0, uv.y * p.grid.y)).rgb;
    if (p.seed >= 0) {
        uv = displaced(uv, p);
        vec4 hit = random4(ivec2(-2), p.seed);
        if (hit.x < p.hits) {
            uv -= jolt(0.25 + 0.5 * hit.yz, p);
            shift += jolt(vec2(0.55 + 0.1 * hit.w), p).x * vec3(1.0, 0.0, -1.0);
        }
    }
    vec4 red = shifted(uv, shift.r, p);
    vec4 green = shifted(uv, shift.g, p);
    vec4 blue = shifted(uv, shift.b, p);

    // A lone channel's fringe is light, and covers little more than its own brightness. At full
    // alpha, it would be a dark, muddy copy.
    vec3 light = vec3(red.r, green.g, blue.b);
    float most = max(red.a, max(green.a, blue.a));
    float mean = (red.a + green.a + blue.a) / 3.0;
    float brightest = max(light.r, max(light.g, light.b));
    return unpremultiply(vec4(light, max(mean * mean / max(most, 1e-6), brightest)));
}
