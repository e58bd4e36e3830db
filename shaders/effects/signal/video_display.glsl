// Unpacks one of the four colours that video_rgb.glsl stored in a group.
float sample_of(vec4 group, int x) {
    vec2 pair = (x & 2) == 0 ? group.xy : group.zw;
    return (x & 1) == 0 ? pair.x : pair.y;
}

vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    // Both columns of a block are in one group.
    ivec2 group = ivec2(int((kAligned ? block_uv.x : uv.x) * kSize.x) >> 2, at.y);
    ivec3 bytes = ivec3(sample_of(colors_texel(group), at.x)) >> ivec3(16, 8, 0) & 255;
    return vec4(vec3(bytes) * (1.0 / 255.0), sample_of(alpha_texel(group), at.x));
}
