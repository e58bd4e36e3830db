#include "lib/perception.glsl"

const float kEdgePx = 2.2;  // The width of a dot's soft edge.

// Paper scatters light under the dots, which keeps four inks from looking like pure primaries.
const float kScatter = 0.3;

// The spot function: the tone at which ink first covers a point. Round dots grow into a
// chequerboard, then round holes shrink. The polynomial fits the area inside each contour, so that
// thresholds are uniformly distributed.
float tone_at(vec2 cells) {
    float wave = 0.5 * (cos_turns(cells.x) + cos_turns(cells.y));
    float depth = 1.0 - abs(wave);
    float squared = depth * depth;
    float fourth = squared * squared;
    float eighth = fourth * fourth;
    float area = 0.3183 * depth + 0.0796 * squared + 0.0745 * fourth + 0.0276 * eighth * eighth;
    return wave > 0.0 ? area : 1.0 - area;
}

// A pixel's ink coverage. Its mean is `tone`, because the soft edge is symmetric.
float screened(float tone, vec2 cells, float degrees, float cells_per_px) {
    float angle = radians(degrees);
    float reached = tone_at(cells * mat2(cos(angle), sin(angle), -sin(angle), cos(angle)));

    // A dot or hole smaller than its soft edge fades instead of shrinking, to avoid aliasing.
    float edge = kEdgePx * cells_per_px;
    float wanted = min(tone, 1.0 - tone);
    float drawn = min(max(wanted, kPi * edge * edge), 0.5);
    float softness = min(2.0 * edge * sqrt(kPi * drawn), 2.0 * drawn);
    float from_centre = tone < 0.5 ? reached : 1.0 - reached;
    float spot = smoothstep(-0.5, 0.5, (drawn - from_centre) / softness) * wanted / drawn;

    float shown = 1.0 - smoothstep(0.25, 0.4, cells_per_px);
    return mix(tone, tone < 0.5 ? spot : 1.0 - spot, shown);
}

vec4 shade(vec2 uv, Params p) {
    vec4 color = input_color();
    vec2 cells = (uv - 0.5) * kSize / p.spacing_px;
    vec2 span = pixel_span * kSize / p.spacing_px;
    float fineness = max(span.x, span.y);

    vec4 paper = premultiply(p.background);
    vec4 printed;
    if (p.has_color) {
        float tone = ink_needed(color.rgb, p.color, p.background);
        float inked = p.color.a * screened(tone, cells, p.angle, fineness);
        printed = mix(paper, vec4(p.color.rgb, 1.0), inked);
    } else {
        // Black takes over only in the shadows, so that the lighter tones stay clean.
        float shadow = 1.0 - max(color.r, max(color.g, color.b));
        float black = shadow * shadow;
        vec3 tones = clamp(1.0 - color.rgb / max(1.0 - black, 1e-4), 0.0, 1.0);
        vec3 passed = 1.0 - vec3(screened(tones.r, cells, p.angle - 30.0, fineness),
                                 screened(tones.g, cells, p.angle + 30.0, fineness),
                                 screened(tones.b, cells, p.angle - 45.0, fineness));
        passed *= 1.0 - screened(black, cells, p.angle, fineness);
        passed = mix(passed, color.rgb, kScatter);

        // On transparent paper, choose the colour and alpha that give the same result over white.
        float clear = min(passed.r, min(passed.g, passed.b)) * (1.0 - paper.a);
        printed = vec4(passed * (paper.rgb + 1.0 - paper.a) - clear, 1.0 - clear);
    }
    printed = unpremultiply(printed);
    return vec4(printed.rgb, printed.a * color.a);
}
