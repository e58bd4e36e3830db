// Barrel distortion: maps a screen position to the image position behind curved glass.
vec2 through_glass(vec2 uv, float amount, bool shows_all) {
    // The distortion pulls the middle of each edge in by this factor.
    if (shows_all) uv = 0.5 + (uv - 0.5) * (1.0 / (1.0 - 0.5 * amount));
    return uv + amount * (2.0 * uv - 1.0) * uv.yx * (uv.yx - 1.0);
}

// The signed distance to a rounded rectangle centred on the origin, positive outside.
float outside_rounded_box(vec2 at, vec2 half_size, float radius) {
    radius = min(radius, min(half_size.x, half_size.y));
    vec2 beyond = abs(at) - half_size + radius;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
}
