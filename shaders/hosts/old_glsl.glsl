// texture2D() maps to a wrapper, because old code may have a variable called "texture".
vec4 retrofx_texture(sampler2D image, vec2 uv) {
    return texture(image, uv);
}

#ifdef RETROFX_FRAGMENT
vec4 retrofx_texture(sampler2D image, vec2 uv, float bias) {
    return texture(image, uv, bias);
}

layout(location = 0) out vec4 retrofx_color;
vec4 retrofx_unused_outputs[8];  // Only the first render target is shown.
#endif
