#define HW_PERFORMANCE 1
#define RETROFX_GL_ES 1

uniform vec3 iResolution;
uniform float iTime;
uniform float iTimeDelta;
uniform float iFrameRate;
uniform int iFrame;
uniform vec4 iMouse;
uniform vec4 iDate;
uniform float iSampleRate;
uniform float iChannelTime[4];
uniform vec3 iChannelResolution[4];

#ifdef RETROFX_DISCARDS
uniform sampler2D retrofx_before;
bool retrofx_is_discarded = false;
#endif

vec4 retrofx_alarm = vec4(0.0);

// A failed assertion paints its pixel red, green, blue or yellow.
void st_assert(bool holds, int kind) {
    if (!holds) retrofx_alarm = vec4(kind != 1 && kind != 2, kind != 0 && kind != 2, kind == 2, 1.0);
}

void st_assert(bool holds) {
    st_assert(holds, 0);
}

void retrofx_finish(vec4 color) {
    retrofx_color = retrofx_alarm.a > 0.0 ? retrofx_alarm : color;
#ifdef RETROFX_DISCARDS
    if (retrofx_is_discarded) retrofx_color = texelFetch(retrofx_before, ivec2(gl_FragCoord), 0);
#endif
}

// The author's macros may redefine any other name, so main() uses only retrofx_ variables.
vec4 retrofx_result = vec4(0.0);
vec2 retrofx_position = gl_FragCoord.xy;
