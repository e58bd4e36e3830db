#include "lib/perception.glsl"

// A saturated colour looks brighter than its lightness, and has less room before it clips.
float level_of(vec3 color) {
    return 0.5 * (lightness(color) + max(color.r, max(color.g, color.b)));
}

// The curve has a finite slope at black, where a power would magnify noise. It scales the three
// channels alike, and none past 1, so that hue and saturation stay.
vec4 shade(vec2 uv, Params p) {
    vec4 original = input_color();
    float before = level_of(original.rgb);
    float stretched = clamp((before - p.points.x) * (1.0 / (p.points.z - p.points.x)), 0.0, 1.0);
    float lift = (p.points.z - p.points.y) / (p.points.y - p.points.x);

    // The scale is a fraction, so that limiting it takes no second division.
    float above = lift * stretched;
    float below = (1.0 + (lift - 1.0) * stretched) * (before + 1e-6);
    float strongest = max(original.r, max(original.g, original.b));
    return vec4(original.rgb * (above / max(below, strongest * above)), original.a);
}
