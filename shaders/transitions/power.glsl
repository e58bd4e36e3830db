// The beam's width, as a fraction of the picture's height.
const float kBeam = 0.007;

// A tube switches off and on: the picture collapses to a line and a dot, and the next one opens.
vec4 transition(vec2 uv) {
    float off = 1.0 - abs(2.0 * progress - 1.0);
    vec2 size = vec2(ratio, 1.0);
    vec2 open = vec2(1.0 - smoothstep(0.5, 0.9, off), pow(1.0 - smoothstep(0.0, 0.65, off), 2.0));
    vec2 extent = max(open, kBeam / size);
    float current = 1.0 - smoothstep(0.88, 1.0, off);

    vec2 at = 0.5 + (uv - 0.5) / extent;
    vec4 color = progress < 0.5 ? getFromColor(at) : getToColor(at);
    // The same current hits a smaller area, so it burns towards white.
    float burn = 1.0 - smoothstep(0.0, 0.3, open.y);
    color = mix(vec4(min(color.rgb * inversesqrt(sqrt(extent.y)), color.a), color.a), vec4(1.0), burn * burn);

    float away = length(max(abs(uv - 0.5) - 0.5 * extent, 0.0) * size);
    vec4 glare = burn * exp(-45.0 * away) / (1.0 + 120.0 * away) * vec4(0.6, 0.8, 1.0, 1.0);
    return current * mix(color, glare, smoothstep(0.0, 0.002, away));
}
