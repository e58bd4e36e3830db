// Animates a monitor texture in Godot 4, as retrofx's effect "monitor" does.
//
// 1. Export the texture: render a preset that has a "panel" source and no effects to a PNG.
// 2. Import it with Compress > Mode set to Lossless, and without mipmaps.
// 3. Give a Sprite2D or a TextureRect that texture, and a ShaderMaterial with this shader.
// 4. Set the node's Texture > Filter to Nearest, since a blend of two timings is a wrong one.
shader_type canvas_item;

group_uniforms crawl;
uniform float crawl_speed = 0.5; // Sweeps per second.
uniform float crawl_rest : hint_range(0.0, 1.0) = 0.5;
uniform vec3 crawl_color : source_color = vec3(0.2, 0.4, 0.5);
uniform vec3 crawl_alert_color : source_color = vec3(1.0, 0.0, 0.0);

group_uniforms pulse;
uniform float pulse_speed = 1.0; // Radians per second.
uniform float pulse_rest : hint_range(0.0, 1.0) = 0.5;
uniform vec3 pulse_color : source_color = vec3(0.3, 0.7, 0.5);
uniform vec3 pulse_alert_color : source_color = vec3(1.0, 0.4, 0.0);

group_uniforms still;
uniform vec3 still_color : source_color = vec3(0.1, 0.45, 0.6);
uniform vec3 still_alert_color : source_color = vec3(0.6, 0.05, 0.05);

group_uniforms;
uniform float alert : hint_range(0.0, 1.0) = 0.0;
uniform float ghost : hint_range(0.0, 1.0) = 0.2;
uniform vec2 ghost_offset = vec2(0.001, 0.001);

// A pixel lights when the edge falls to its mask value, and then dims to its rest.
float band(float mask, float edge, float rest) {
	float front = max(edge, 0.000001);
	float lit = smoothstep(0.8 * front, front, mask);
	float fresh = 1.0 - smoothstep(front, front + 0.1, mask);
	return lit * max(fresh, rest);
}

vec3 light_of(vec3 masks) {
	float crawl = band(masks.r, 1.0 - fract(TIME * crawl_speed), crawl_rest);
	float pulse = band(masks.g, 0.5 + 0.5 * sin(TIME * pulse_speed), pulse_rest);
	return crawl * mix(crawl_color, crawl_alert_color, alert)
		+ pulse * mix(pulse_color, pulse_alert_color, alert)
		+ masks.b * mix(still_color, still_alert_color, alert);
}

void fragment() {
	// The fringe lies between four texels. Their light is blended, and not their timings.
	vec2 between = (UV + ghost_offset) / TEXTURE_PIXEL_SIZE - 0.5;
	vec3 fringe = vec3(0.0);
	for (int i = 0; i < 4; i++) {
		vec2 texel = floor(between) + vec2(float(i % 2), float(i / 2));
		vec2 weights = 1.0 - abs(between - texel);
		fringe += weights.x * weights.y * light_of(texture(TEXTURE, (texel + 0.5) * TEXTURE_PIXEL_SIZE).rgb);
	}
	COLOR = vec4(light_of(texture(TEXTURE, UV).rgb) + ghost * fringe.brg, 1.0);
}
