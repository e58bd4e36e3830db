// Samples one plane, four samples per pixel. PLANE names the function that computes it.
#include "lib/sharp.glsl"
#include "lib/video.glsl"

// A line can shift by this fraction of the width before black shows at the edge.
const float kOverscan = 0.004;

vec4 sample_at(vec2 uv, Params p) {
    if (p.is_exact) return premultiply(input_texel(ivec2(uv * input_size)));
    vec2 span = vec2(0.25, 1.0) / kSize;
    bool is_coarse = input_size.x * span.x < 1.0 || input_size.y * span.y < 1.0;
    vec4 color = input_color(is_coarse && !p.is_linear ? sharp_uv(uv, input_size, span) : uv);
    float shown = p.has_shifts ? coverage((abs(uv.x - 0.5) - 0.5 - kOverscan) / span.x) : 1.0;
    return vec4(color.rgb * (color.a * shown), color.a);
}

vec4 signal_of(mat4 colors) {
    return with_chroma(vec4(kVideoLuma, 0.0) * colors, to_yuv((colors * vec4(0.25)).rgb).yz);
}

vec4 alpha_of(mat4 colors) {
    return transpose(colors)[3];
}

vec4 shade(vec2 uv, Params p) {
    if (p.has_shifts) uv -= shifts_texel(ivec2(0, uv.y * kSize.y)).xy;
    vec2 next = vec2(0.25 / kSize.x, 0.0);
    return PLANE(mat4(sample_at(uv - 1.5 * next, p), sample_at(uv - 0.5 * next, p),
                      sample_at(uv + 0.5 * next, p), sample_at(uv + 1.5 * next, p)));
}
