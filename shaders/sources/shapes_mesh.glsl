#include "lib/sharp.glsl"

// A shape is what lies within detail.w of a spine, and detail.xy is this pixel, from the spine's
// middle. The spine is a line that reaches detail.z each way, or a circle of radius -detail.z.
// All are measured in widths of the edge's fade. If detail.w is negative, detail.xy is a texel of
// the sprites' atlas.
vec4 shade(vec4 color, vec4 detail) {
    vec2 arm = vec2(max(abs(detail.x) - max(detail.z, 0.0), 0.0), detail.y);
    float from_spine = abs(length(arm) + min(detail.z, 0.0));
    vec4 paint = vec4(smoothstep(-0.5, 0.5, detail.w - from_spine));
#ifdef ATLAS_SIZE
    vec2 uv = detail.xy / ATLAS_SIZE;
    vec4 texel = texture(texture0, sharp_uv(uv, ATLAS_SIZE, span_of(uv)));
    if (detail.w < 0.0) paint = texel;
#endif
    return premultiply(color) * paint;
}
