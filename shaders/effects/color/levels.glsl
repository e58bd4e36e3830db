#include "lib/perception.glsl"

// The curve has a finite slope at black, where a power would magnify noise. It scales the three
// channels alike, and none past 1, so that the hue stays.
vec4 shade(vec2 uv, Params p) {
    vec4 original = input_color();
    vec3 color = max(original.rgb - p.points.x, 0.0) / (p.points.z - p.points.x);
    float lift = (p.points.z - p.points.y) / (p.points.y - p.points.x);
    color *= lift / (1.0 + (lift - 1.0) * min(lightness(color), 1.0));
    return vec4(color / max(max(color.r, color.g), max(color.b, 1.0)), original.a);
}
