void mainImage(out vec4 color, vec2 at) { color = vec4(fract(at.xxx / 8.0), 1.0); }
