// The backdrop is dim, so that the picture stands out from it.
const float kBrightness = 0.55;

vec4 shade(vec2 uv, Params p) {
    vec2 at = uv * kSize - p.corner;
    vec4 backdrop = unpremultiply(backdrop_color(backdrop_uv));
    return at == clamp(at, vec2(0.0), input_size) ? input_color() : vec4(kBrightness * backdrop.rgb, backdrop.a);
}
