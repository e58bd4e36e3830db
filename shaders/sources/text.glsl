// `below` is premultiplied, and so is the result.
vec4 paint(vec4 below, vec4 color, float covered) {
    return mix(below, vec4(color.rgb, 1.0), color.a * covered);
}

vec4 shade(vec2 uv, Params p) {
    vec4 color = vec4(0.0);
    if (p.has_shadow) color = paint(color, p.shadow_color, fallen_color().r);
    if (p.has_outline) color = paint(color, p.outline_color, rim_color().r);
    color = paint(color, p.color, letters_color().r);
    // Emoji keep their own colours, and take only the text's opacity.
    if (p.has_emoji) color = paint(color, emoji_color(), p.color.a);
    return unpremultiply(color);
}
