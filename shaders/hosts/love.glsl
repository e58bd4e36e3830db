// The names that LÖVE 11 gives a shader, as they are for an image that is drawn to a canvas.
#define Image sampler2D
#define ArrayImage sampler2DArray
#define CubeImage samplerCube
#define VolumeImage sampler3D
#define Texel retrofx_texture
#define LOVE_HIGHP_OR_MEDIUMP highp
#define LOVE_UNIFORM_PRECISION highp

#define love_ScreenSize vec4(retrofx_size, 1.0, 0.0)
#define ViewSpaceFromLocal mat4(1.0)
#define ViewNormalFromLocal mat3(1.0)
#define ClipSpaceFromView retrofx_projection
#define ClipSpaceFromLocal retrofx_projection
#define TransformMatrix ViewSpaceFromLocal
#define NormalMatrix ViewNormalFromLocal
#define ProjectionMatrix ClipSpaceFromView
#define TransformProjectionMatrix ClipSpaceFromLocal

// Gamma-correct rendering is off by default, so these change nothing.
#define gammaCorrectColor
#define gammaCorrectColorFast
#define gammaCorrectColorPrecise
#define unGammaCorrectColor
#define unGammaCorrectColorFast
#define unGammaCorrectColorPrecise

#define gammaToLinearFast gammaToLinear
#define gammaToLinearPrecise gammaToLinear
#define linearToGammaFast linearToGamma
#define linearToGammaPrecise linearToGamma
#define RETROFX_OVERLOADS(convert, on_vec3) \
    vec3 convert(vec3 c) { return on_vec3(c); } \
    vec4 convert(vec4 c) { return vec4(on_vec3(c.rgb), c.a); } \
    float convert(float c) { return on_vec3(vec3(c)).r; }

vec3 retrofx_decode(vec3 c) {
    return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045)));
}

vec3 retrofx_encode(vec3 c) {
    return mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, greaterThan(c, vec3(0.0031308)));
}

RETROFX_OVERLOADS(gammaToLinear, retrofx_decode)
RETROFX_OVERLOADS(linearToGamma, retrofx_encode)

uniform sampler2D MainTex;

#ifdef RETROFX_FRAGMENT
#define PIXEL PIXEL
#define love_PixelCoord gl_FragCoord.xy
#define love_PixelColor love_Canvases[0]
in vec4 VaryingTexCoord;
in vec4 VaryingColor;
vec4 love_Canvases[8];
#else
#define VERTEX VERTEX
#define love_Position gl_Position
#define love_VertexID gl_VertexID
#define love_InstanceID 0
#define VertexPosition retrofx_position
#define VertexTexCoord vec4(retrofx_corner, 0.0, 1.0)
#define VertexColor vec4(1.0)
#define ConstantColor vec4(1.0)
out vec4 VaryingTexCoord;
out vec4 VaryingColor;
#endif
