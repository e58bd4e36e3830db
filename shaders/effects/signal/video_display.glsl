#include "lib/video.glsl"

float sample_of(vec4 group, int x) {
    vec2 pair = (x & 2) == 0 ? group.xy : group.zw;
    return (x & 1) == 0 ? pair.x : pair.y;
}

vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    ivec2 group = ivec2(at.x >> 2, at.y);
    ivec2 left = ivec2((at.x - 2) >> 2, at.y);
    vec2 chroma = mix(chroma_texel(left).xy, chroma_texel(left + ivec2(1, 0)).xy,
                      float((at.x - 2) & 3) * 0.25 + 0.125);
    vec3 color = from_yuv(sample_of(luma_texel(group), at.x), chroma);
    if (!p.has_alpha) return vec4(color, 1.0);
    return unpremultiply(vec4(color, sample_of(alpha_texel(group), at.x)));
}
