uniform int PASSINDEX;
uniform vec2 RENDERSIZE;
uniform float TIME;
uniform float TIMEDELTA;
uniform vec4 DATE;
uniform int FRAMEINDEX;

#ifdef RETROFX_FRAGMENT
in vec2 isf_FragNormCoord;
#else
layout(location = 0) in vec2 retrofx_corner;
out vec2 isf_FragNormCoord;

void isf_vertShaderInit() {
    isf_FragNormCoord = retrofx_corner;
    gl_Position = vec4(2.0 * retrofx_corner - 1.0, 0.0, 1.0);
}
#endif

vec2 IMG_SIZE(sampler2D image) {
    return vec2(textureSize(image, 0));
}

vec4 IMG_NORM_PIXEL(sampler2D image, vec2 uv) {
    return texture(image, uv);
}

vec4 IMG_PIXEL(sampler2D image, vec2 position) {
    return texture(image, position / IMG_SIZE(image));
}

vec4 IMG_THIS_NORM_PIXEL(sampler2D image) {
    return texture(image, isf_FragNormCoord);
}

vec4 IMG_THIS_PIXEL(sampler2D image) {
    return texture(image, isf_FragNormCoord);
}

// Shaders converted from Shadertoy pass a LOD bias, which matters only with mipmaps.
#ifdef RETROFX_FRAGMENT
vec4 IMG_NORM_PIXEL(sampler2D image, vec2 uv, float bias) {
    return texture(image, uv, bias);
}

vec4 IMG_PIXEL(sampler2D image, vec2 position, float bias) {
    return texture(image, position / IMG_SIZE(image), bias);
}
#endif
