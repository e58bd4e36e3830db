uniform float softness; // = 0.1
vec4 transition(vec2 uv) { return mix(getToColor(uv), getFromColor(uv), smoothstep(0.0, softness, length(uv - 0.5) - progress)); }
