uniform int turns;  // = 1; // How many frames roll past. Below 0, they roll downwards.

// The blanking interval between two frames, as a fraction of the picture's height.
const float kBlanking = 0.09;

// The vertical hold slips, and catches again on the next clip.
vec4 transition(vec2 uv) {
    float count = turns == 0 ? 1.0 : float(turns);
    float rolled = count * smoothstep(0.0, 1.0, progress) * (1.0 + kBlanking);
    float depth = 1.0 - uv.y + rolled;
    float frame = floor(depth / (1.0 + kBlanking));
    float down = depth - frame * (1.0 + kBlanking);
    if (down > 1.0) {
        // The sync pulse is darker than the rest of the bar.
        bool is_pulse = abs(down - 1.0 - 0.45 * kBlanking) < 0.15 * kBlanking && uv.x < 0.88;
        return vec4(vec3(is_pulse ? 0.0 : 0.07), 1.0);
    }

    // The top of a frame leans, until the horizontal oscillator has recovered.
    float lean = 0.05 * sin(3.14159265 * progress) * exp(-14.0 * down);
    vec2 at = vec2(uv.x - lean, 1.0 - down);
    if (at.x < 0.0) return vec4(0.0, 0.0, 0.0, 1.0);
    return abs(frame) > 0.5 * abs(count) ? getToColor(at) : getFromColor(at);
}
