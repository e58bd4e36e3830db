#include "lib/glass.glsl"
#include "lib/random.glsl"

// Draws all that the room lights: the housing, and the glare on the glass. Alpha runs from 0, where
// the housing reflects the screen fully, through 127/255 to 1, where the screen itself shows.
// Lengths are fractions of the shorter side, and y runs down.

const float kUnit = min(kSize.x, kSize.y);

struct Surface {
    vec3 color;
    float gloss;
};

float inside(float distance) {
    return coverage(distance * kUnit);
}

// A highlight along an edge, which is never thinner than a pixel.
float glint(float distance, float width) {
    float wide = max(width, 0.7 / kUnit);
    return width / wide * exp(-distance * distance / (wide * wide));
}

// Which way a box's nearest side faces. Its corners are mitred.
vec2 facing(vec2 at, vec2 half_size) {
    vec2 beyond = abs(at) - half_size;
    float sideways = smoothstep(-0.012, 0.012, beyond.x - beyond.y);
    return sign(at) * vec2(sideways, 1.0 - sideways);
}

vec3 with_lamp(vec3 color, vec2 from_lamp, vec3 light) {
    float away = length(from_lamp);
    color = mix(color, 0.25 * color, inside(away - 0.0068));
    color += 0.45 * light * exp(-150.0 * away);
    return mix(color, mix(light, vec3(1.0), 0.6 * exp(-500.0 * away)), inside(away - 0.0046));
}

// A key or a slot, with a shadow around it and light on its top edge.
vec3 with_key(vec3 color, vec2 at, vec2 half_size, float brightness) {
    float outside = outside_rounded_box(at, half_size, 0.004);
    vec3 key = color * brightness * (1.0 - 0.25 * at.y / half_size.y);
    color *= 1.0 - 0.6 * glint(outside, 0.0018);
    return mix(color, key, inside(outside + 0.001));
}

// `at` is measured from the middle of the strip under the screen, whose ends are at `reach`.
vec3 with_controls(vec3 color, vec2 at, float reach, Params p) {
    vec2 from_right = at - vec2(reach, 0.0);
    if (p.style == kStyleMonitor) {
        color = with_key(color, from_right + vec2(0.03, 0.0), vec2(0.026, 0.011), 1.06);
        float vent = clamp(round((at.x + reach) / 0.012), 1.0, 14.0);
        color = with_key(color, at + vec2(reach - 0.012 * vent, 0.0), vec2(0.0025, 0.011), 0.3);
        return with_lamp(color, from_right + vec2(0.08, 0.0), vec3(0.2, 1.0, 0.3));
    }
    if (p.style == kStyleTv) {
        float grille = outside_rounded_box(vec2(abs(at.x) - 0.68 * reach, at.y), vec2(0.32 * reach, 0.021), 0.004);
        float slats = kUnit < 300.0 ? 0.5 : 0.5 + 0.5 * cos_turns(at.y * kUnit / max(round(0.008 * kUnit), 3.0));
        color *= 1.0 - inside(grille) * (0.2 + 0.6 * slats);
        float key = clamp(round(at.x / (0.08 * reach)), -2.0, 2.0);
        color = with_key(color, at - vec2(0.08 * reach * key, 0.0), vec2(0.028 * reach, 0.008), 1.35);
        return with_lamp(color, at - vec2(0.27 * reach, 0.0), vec3(1.0, 0.12, 0.06));
    }
    return color;
}

// The printed card around an arcade's screen has stripes down each side.
vec3 with_stripes(vec3 color, vec2 at, float opening, float side) {
    float across = (abs(at.x) - opening) / (side - opening) * 5.0 - 1.0;
    vec3 ink = across < 1.0 ? vec3(0.95, 0.72, 0.1) : across < 2.0 ? vec3(0.92, 0.34, 0.08) : vec3(0.72, 0.08, 0.25);
    float width = (side - opening) / 5.0;
    float outside = max(abs(fract(across) - 0.5) - 0.36, abs(across - 1.5) - 1.5) * width;
    return mix(color, ink * (0.62 - 0.3 * at.y), inside(outside));
}

// A handheld's screen lies under a wide, dark lens.
Surface with_lens(Surface body, vec2 at, vec2 half_screen) {
    vec2 half_lens = half_screen * vec2(1.2, 1.19);
    float lens = outside_rounded_box(at, half_lens, min(at.x, at.y) > 0.0 ? 0.13 : 0.035);
    vec3 color = vec3(0.27, 0.28, 0.33) * (1.0 - 0.25 * at.y);
    float rule = abs(at.y + 1.1 * half_screen.y) - 0.006;
    vec3 ink = at.y < -1.1 * half_screen.y ? vec3(0.6, 0.14, 0.36) : vec3(0.13, 0.15, 0.45);
    color = mix(color, ink, inside(max(abs(rule) - 0.0025, abs(at.x) - 1.1 * half_screen.x)));
    color = with_lamp(color, at + half_screen * vec2(1.1, 0.35), vec3(1.0, 0.12, 0.06));
    body.color *= 1.0 - 0.55 * glint(lens, 0.003);
    return Surface(mix(body.color, color, inside(lens)), 0.12 * inside(lens));
}

// `past_glass` is the distance outside the screen.
Surface drawn_housing(vec2 px, vec2 at, float past_glass, Params p) {
    vec2 half_screen = 0.5 * p.screen_size / kUnit;
    vec2 half_frame = 0.5 * kSize / kUnit;
    vec2 in_frame = px / kUnit - half_frame;
    float depth = p.style == kStyleHandheld ? 0.006 : p.style == kStyleArcade ? 0.048 : p.style == kStyleTv ? 0.028 : 0.032;
    float past_lip = outside_rounded_box(at, half_screen + depth, 0.4 * depth + 0.3 * p.radius_px / kUnit);
    float grain = 0.985 + 0.03 * random(ivec2(px), 0);
    vec3 plastic = p.color.rgb * grain;

    // The room's light comes from above, and a little from the left.
    Surface face = Surface(plastic * (0.95 - 0.3 * in_frame.y - 0.06 * in_frame.x), 0.1 * exp(-40.0 * max(past_lip, 0.0)));
    float past_edge = outside_rounded_box(in_frame, half_frame, 0.03);
    float rounding = exp(min(110.0 * past_edge, 0.0));
    face.color *= 1.0 - rounding * (0.3 + 0.4 * facing(in_frame, half_frame).y);
    float strip = 0.5 * (half_screen.y + depth + at.y - in_frame.y + half_frame.y - 0.006);
    face.color = with_controls(face.color, vec2(at.x, at.y - strip), half_screen.x, p);
    if (p.style == kStyleArcade) face.color = with_stripes(face.color, at, half_screen.x + depth, half_frame.x);
    if (p.style == kStyleHandheld) face = with_lens(face, at, half_screen);
    face.color *= inside(past_edge);

    // The recess slopes down to the glass, so its top side is in shadow.
    vec2 outwards = facing(at, half_screen);
    float climbed = clamp(past_glass / max(past_glass - past_lip, 1e-4), 0.0, 1.0);
    vec3 slope = plastic * (0.5 + 0.27 * outwards.y + 0.07 * outwards.x) * (0.5 + 0.5 * climbed);
    float past_gasket = smoothstep(0.002, 0.007, past_glass);
    Surface recess = Surface(slope * past_gasket, mix(1.0, 0.3, sqrt(climbed)) * past_gasket);

    float in_recess = inside(past_lip);
    vec3 lip = vec3(0.1 + 0.07 * outwards.y) * glint(past_lip, 0.0016);
    return Surface(mix(face.color, recess.color, in_recess) + lip, mix(face.gloss, recess.gloss, in_recess));
}

// A window at the upper left, bent by the glass, and a sheen from the ceiling.
float glare_at(vec2 on_glass) {
    vec2 from = on_glass - vec2(0.2, 0.14);
    from += vec2(0.35 * from.y, 0.22 * from.x - 0.6 * from.x * from.x);
    float window = 1.0 - smoothstep(-0.07, 0.1, outside_rounded_box(from, vec2(0.13, 0.06), 0.05));
    return 0.3 * window + 0.1 * exp(-5.0 * max(on_glass.y, 0.0));
}

vec4 shade(vec2 uv, Params p) {
    vec2 px = uv * kSize;
    vec2 on_screen = (px - p.screen_corner) / p.screen_size;
    vec2 on_glass = through_glass(clamp(on_screen, -0.1, 1.1), p.curvature, true);
    float past_glass = outside_rounded_box((on_glass - 0.5) * p.screen_size, 0.5 * p.screen_size, p.radius_px) / kUnit;
#ifdef HAS_IMAGE
    Surface housing = Surface(image_color().rgb, 0.8 * exp(-35.0 * max(past_glass, 0.0)));
    float is_open = 1.0 - image_color().a;
#else
    Surface housing = drawn_housing(px, (on_screen - 0.5) * p.screen_size / kUnit, past_glass, p);
    float is_open = inside(past_glass);
#endif
    vec3 glare = p.glare * glare_at(on_glass) * vec3(0.9, 0.95, 1.0);
    float weight = mix(-min(housing.gloss, 0.99), 1.0, is_open);
    return clamp(vec4(mix(housing.color, glare, is_open), (127.0 + 128.0 * weight) / 255.0), 0.0, 1.0);
}
