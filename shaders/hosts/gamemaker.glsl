// GameMaker's built-in names, as they are for a sprite with no fog, lights or alpha test.
#define _YY_GLSL_ 1
#define MATRIX_VIEW 0
#define MATRIX_PROJECTION 1
#define MATRIX_WORLD 2
#define MATRIX_WORLD_VIEW 3
#define MATRIX_WORLD_VIEW_PROJECTION 4
#define MATRICES_MAX 5
#define MAX_VS_LIGHTS 8

uniform sampler2D gm_BaseTexture;
mat4 gm_Matrices[MATRICES_MAX] = mat4[](mat4(1.0), retrofx_projection, mat4(1.0), mat4(1.0), retrofx_projection);
bool gm_LightingEnabled, gm_VS_FogEnabled, gm_PS_FogEnabled, gm_AlphaTestEnabled;
float gm_FogStart, gm_RcpFogRange, gm_AlphaRefValue;
vec4 gm_FogColour, gm_AmbientColour;
vec4 gm_Lights_Direction[MAX_VS_LIGHTS], gm_Lights_PosRange[MAX_VS_LIGHTS], gm_Lights_Colour[MAX_VS_LIGHTS];

#define DoAlphaTest(color)
#define DoFog(color, amount)
#define CalcFogFactor(position) 0.0
#define DoLighting(color, position, normal) (color)
