// `arm` is the offset from the viewer, and `pixel` is an output pixel's width, in world pixels.
float within_radius(vec2 arm, float pixel, Params p) {
    float left = p.radius - length(arm);
    return smoothstep(0.0, 1.0, (left + 0.5 * pixel) / (p.radius * p.falloff + pixel));
}

float within_cone(vec2 arm, float pixel, Params p) {
    if (p.cone_angle >= 360.0) return 1.0;
    float aside = abs(p.facing.x * arm.y - p.facing.y * arm.x);
    float inside = radians(0.5 * p.cone_angle) - atan(aside + 1e-9, dot(p.facing, arm));
    float pixel_angle = pixel / max(length(arm), pixel);
    return smoothstep(0.0, 1.0, (inside + 0.5 * pixel_angle) / (radians(p.cone_fade) + pixel_angle));
}

vec4 shade(vec2 uv, Params p) {
    vec2 arm = p.centre + (uv - 0.5) * p.extent;
    float pixel = pixel_span.y * p.extent.y;
    float seen = 1.0 - SHADOW;
    if (p.has_radius) seen *= within_radius(arm, pixel, p);
    if (p.has_cone) seen *= within_cone(arm, pixel, p);
#ifdef IS_MAP
    return max(before_color(), vec4(seen));
#else
#ifdef HAS_MEMORY
    vec2 on_map = p.on_map + (p.centre + (block_uv - 0.5) * p.extent) * p.map_scale;
    seen = mix(p.memory * explored_color(on_map).r, 1.0, seen);
#endif
    vec4 color = input_color();
    float cover = clamp(1.0 - seen, 0.0, 1.0) * p.hidden_color.a;
    float alpha = color.a + cover * (1.0 - color.a);
    return vec4(mix(color.rgb, p.hidden_color.rgb, cover / max(alpha, 1e-6)), alpha);
#endif
}
