#include "lib/color.glsl"

// Scans each line horizontally. The video amplifier's rise time is `rise` pixels. It is applied
// before the tube's gamma, which keeps dark outlines dark.
vec4 shade(vec2 uv, Params p) {
    float rise = max(mix(3.0, 0.5, p.sharpness), input_size.x / kSize.x);

    // The three beams converge at the screen's centre and separate towards the sides. Each is
    // filtered equally at any offset, or fine detail would take the sharpest beam's colour.
    float error = p.convergence * input_size.x / p.grid.x;
    float seam = roundEven(uv.x * input_size.x);
    vec3 past_seam = uv.x * input_size.x - seam + (2.0 * uv.x - 1.0) * vec3(-error, 0.0, error);

    int line = int(uv.y * kSize.y);
    int row = p.interlace ? 2 * line + p.field : line;
    int reach = int(ceil(0.5 + 0.5 * rise + abs(error)));
    vec3 drive = vec3(0.0);
    vec3 cover = vec3(0.0);
    vec3 entered = vec3(1.0);
    for (int i = -reach; i < reach; ++i) {
        vec3 left = smoothstep(-0.5, 0.5, (past_seam - float(i + 1)) / rise);
        vec4 pixel = input_texel(ivec2(int(seam) + i, row));
        drive += (entered - left) * pixel.a * pixel.rgb;
        cover += (entered - left) * pixel.a;
        entered = left;
    }
    vec4 color = unpremultiply(vec4(drive, max(cover.r, max(cover.g, cover.b))));
    return vec4(to_linear(color.rgb), color.a);
}
