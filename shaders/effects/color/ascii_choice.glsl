#include "lib/perception.glsl"

// Outputs a cell's ink colour, with the index of the glyph that best matches its tone in alpha.
vec4 shade(vec2 uv, Params p) {
    vec3 mean = mean_color().rgb;
    bool is_dark = lightness(p.background.rgb) * p.background.a < 0.5;
    vec4 ink = p.has_color ? p.color : vec4(vec3(is_dark), 1.0);
    float weight = ink_needed(mean, ink, p.background);
    // Coloured ink is dimmer than white, so it takes heavier glyphs.
    if (!p.has_color && is_dark) weight *= 1.6 - 0.6 * weight;

    float glyph = 0.0;
    for (int i = 1; i < kWeights.length(); ++i) {
        glyph += step(0.5 * (kWeights[i - 1] + kWeights[i]), weight);
    }

    // The glyph already shows how dark the cell is, so its ink need only show the hue.
    float peak = max(max(mean.r, mean.g), max(mean.b, 1e-3));
    vec3 own = is_dark ? mean * pow(peak, -0.7) : mean * mean;
    return vec4(p.has_color ? p.color.rgb : own, glyph / 255.0);
}
