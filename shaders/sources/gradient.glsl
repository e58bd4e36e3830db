struct Stop {
    vec4 color;
    float position;
};

float progress_at(vec2 uv, Params p) {
    if (p.shape == kShapeRadial) {
        vec2 farthest = max(p.center, 1.0 - p.center);
        return length((uv - p.center) * kSize) / length(farthest * kSize);
    }
    vec2 direction = vec2(cos(radians(p.angle)), sin(radians(p.angle))) * kSize;
    return 0.5 + dot(uv - 0.5, direction) / (abs(direction.x) + abs(direction.y));
}

vec4 shade(vec2 uv, Params p) {
    float progress = progress_at(uv, p);
    Stop stops[] = STOPS;
    vec4 color = premultiply(stops[0].color);
    for (int i = 1; i < stops.length(); ++i) {
        float width = max(stops[i].position - stops[i - 1].position, 1e-6);
        float share = clamp((progress - stops[i - 1].position) / width, 0.0, 1.0);
        color = mix(color, premultiply(stops[i].color), share);
    }
    return unpremultiply(color);
}
