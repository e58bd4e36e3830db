// Where a pixel falls on a picture that is seen in perspective. Beyond the horizon it is far off.
vec2 unproject(vec2 pixel, vec3 to_u, vec3 to_v, vec3 to_w) {
    vec3 at = vec3(pixel, 1.0);
    return vec2(dot(to_u, at), dot(to_v, at)) / max(dot(to_w, at), 1e-6);
}

// How much of a pixel that spans `span` of the picture's uv lies on the picture.
float share_inside(vec2 uv, vec2 span) {
    vec2 share = clamp(uv / span + 0.5, 0.0, 1.0) - clamp((uv - 1.0) / span + 0.5, 0.0, 1.0);
    bool is_near = all(lessThan(abs(uv - 0.5), vec2(2.0)));
    return is_near ? share.x * share.y : 0.0;
}
