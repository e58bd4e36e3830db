// Maps a pixel to the uv of an image seen in perspective. Pixels beyond the horizon map far
// outside.
vec2 unproject(vec2 pixel, vec3 to_u, vec3 to_v, vec3 to_w) {
    vec3 at = vec3(pixel, 1.0);
    return vec2(dot(to_u, at), dot(to_v, at)) / max(dot(to_w, at), 1e-6);
}

// The fraction of a pixel that lies on the image. `span` is the pixel's size in uv.
float share_inside(vec2 uv, vec2 span) {
    vec2 share = clamp(uv / span + 0.5, 0.0, 1.0) - clamp((uv - 1.0) / span + 0.5, 0.0, 1.0);
    bool is_near = all(lessThan(abs(uv - 0.5), vec2(2.0)));
    return is_near ? share.x * share.y : 0.0;
}
