#include "lib/sharp.glsl"

// Draws the points within detail.w of a spine. detail.xy is the offset from the spine's centre. The
// spine is a segment of half-length detail.z, or a circle of radius -detail.z. All are in units of
// the edge's fade width. If detail.w is negative, detail.xy is a texel of the sprite atlas.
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
