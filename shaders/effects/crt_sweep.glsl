// The spot takes `rise` pixels to cross from one pixel's light to the next one's. At most 3, so
// that four pixels cover it.
vec4 shade(vec2 uv, Params p) {
    float rise = max(mix(3.0, 0.5, p.sharpness), input_size.x / kSize.x);
    float x = uv.x * input_size.x;
    float seam = roundEven(x);
    vec3 crossed = smoothstep(-0.5, 0.5, (x - seam - vec3(-1.0, 0.0, 1.0)) / rise);

    int line = int(uv.y * kSize.y);
    ivec2 after = ivec2(seam, p.interlace ? 2 * line + p.field : line);
    return (1.0 - crossed.x) * premultiply(input_texel(after - ivec2(2, 0))) +
           (crossed.x - crossed.y) * premultiply(input_texel(after - ivec2(1, 0))) +
           (crossed.y - crossed.z) * premultiply(input_texel(after)) +
           crossed.z * premultiply(input_texel(after + ivec2(1, 0)));
}
