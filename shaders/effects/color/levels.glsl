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
    float stretched = clamp((before - p.points.x) / (p.points.z - p.points.x), 0.0, 1.0);
    float lift = (p.points.z - p.points.y) / (p.points.y - p.points.x);
    float after = lift * stretched / (1.0 + (lift - 1.0) * stretched);
    vec3 color = original.rgb * (after / max(before, 1e-6));
    return vec4(color / max(max(color.r, color.g), max(color.b, 1.0)), original.a);
}
