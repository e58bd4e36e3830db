#include "lib/color.glsl"

vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    vec4 color = input_texel(p.flips ? ivec2(at.x, int(kSize.y) - 1 - at.y) : at);
    if (p.premultiplies) color.rgb *= color.a;
    if (p.inverts_green) color.g = 1.0 - color.g;
    if (p.flattens) color = vec4(color.rgb * color.a, 1.0);
    return p.decodes ? vec4(to_linear(color.rgb), color.a) : color;
}
