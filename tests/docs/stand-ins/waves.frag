uniform sampler2D u_tex0;
uniform vec2 u_resolution;
uniform float u_time;
uniform float strength;

void main() {
    vec2 uv = gl_FragCoord.xy / u_resolution;
    gl_FragColor = texture2D(u_tex0, uv + vec2(strength * sin(20.0 * uv.y + u_time), 0.0));
}
