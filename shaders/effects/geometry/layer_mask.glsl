#include "lib/color.glsl"

float level_of(vec4 mask, int channel) {
    if (channel == kMaskChannelAlpha) return mask.a;
    if (channel == kMaskChannelLuma) return luma(mask.rgb) * mask.a;
    return mask[max(channel - kMaskChannelRed, 0)] * mask.a;
}

vec4 shade(vec2 uv, Params p) {
    float level = level_of(mask_color(), p.mask_channel);
    vec4 color = input_color();
    return vec4(color.rgb, color.a * (p.mask_invert ? 1.0 - level : level));
}
