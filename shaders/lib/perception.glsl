#include "lib/color.glsl"

// The grey level with the same luminance as a colour. Luma makes saturated red and blue too dark.
float lightness(vec3 encoded) {
    return sqrt(luma(to_light(encoded)));
}

// The ink coverage that represents a colour. Darker colours need more, unless the ink is lighter
// than the paper.
float ink_needed(vec3 encoded, vec4 ink, vec4 paper) {
    float behind = mix(1.0 - lightness(ink.rgb), lightness(paper.rgb), paper.a);
    float level = lightness(encoded);
    return clamp(lightness(ink.rgb) > behind ? level : 1.0 - level, 0.0, 1.0);
}

// Converts to Oklab, Ottosson's perceptually uniform colour space.
vec3 to_oklab(vec3 encoded) {
    vec3 cones = to_linear(encoded) * mat3(0.4122214708, 0.5363325363, 0.0514459929,
                                           0.2119034982, 0.6806995451, 0.1073969566,
                                           0.0883024619, 0.2817188376, 0.6299787005);
    return pow(cones + 1e-20, vec3(1.0 / 3.0)) * mat3(0.2104542553, 0.7936177850, -0.0040720468,
                                                      1.9779984951, -2.4285922050, 0.4505937099,
                                                      0.0259040371, 0.7827717662, -0.8086757660);
}
