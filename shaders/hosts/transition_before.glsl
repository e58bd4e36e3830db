uniform float progress;
uniform float ratio;
uniform sampler2D retrofx_from;
uniform sampler2D retrofx_to;
uniform bool retrofx_is_opaque;
in vec2 retrofx_uv;

// Colours are premultiplied, so that mixing in a transparent clip leaves no dark fringe.
vec4 retrofx_read(sampler2D image, vec2 uv) {
    vec4 color = texture(image, vec2(uv.x, 1.0 - uv.y));
    return vec4(color.rgb * color.a, color.a);
}

vec4 getFromColor(vec2 uv) {
    return retrofx_read(retrofx_from, uv);
}

vec4 getToColor(vec2 uv) {
    return retrofx_read(retrofx_to, uv);
}

void retrofx_finish(vec4 color) {
    retrofx_color = retrofx_is_opaque ? vec4(color.rgb, 1.0) : vec4(color.rgb / max(color.a, 1e-6), color.a);
}
