// The prelude shared by canvas_item and spatial shaders. Every upper-case name is a Godot built-in.
// The host defines the `host_` switches, and `in_vertex_stage` in that stage.

const float PI = 3.14159265358979;
const float TAU = 6.28318530717959;
const float E = 2.71828182845905;

uniform float TIME;
uniform sampler2D SCREEN_TEXTURE;
uniform vec2 host_grid;
uniform vec2 host_output;
uniform sampler2D host_levels;
uniform float host_top_level;

#ifdef in_vertex_stage
layout(location = 0) in vec2 host_corner;
int INSTANCE_ID = 0;
int VERTEX_ID = int(host_corner.x + 2.0 * host_corner.y);
vec4 INSTANCE_CUSTOM = vec4(0.0);
vec4 CUSTOM0 = vec4(0.0);
vec4 CUSTOM1 = vec4(0.0);
float POINT_SIZE = 1.0;
#else
layout(location = 0) out vec4 host_result;
vec4 FRAGCOORD = gl_FragCoord;
vec2 SCREEN_UV = gl_FragCoord.xy * (1.0 / host_output);
vec2 POINT_COORD = vec2(0.0);
#endif

// GLSL leaves smoothstep() undefined for from >= to, but shaders rely on this formula there.
#define host_define_smoothstep(Edge, Value)                         \
    Value host_smoothstep(Edge from, Edge to, Value x) {            \
        Value t = clamp((x - from) / (to - from), 0.0, 1.0);        \
        return t * (t * (3.0 - 2.0 * t));                           \
    }
host_define_smoothstep(float, float)
host_define_smoothstep(float, vec2)
host_define_smoothstep(float, vec3)
host_define_smoothstep(float, vec4)
host_define_smoothstep(vec2, vec2)
host_define_smoothstep(vec3, vec3)
host_define_smoothstep(vec4, vec4)

// Samples a blurred mip level of the screen. The levels are stacked vertically, from level 1.
vec4 host_level(vec2 uv, int level) {
    ivec2 whole = ivec2(host_output);
    vec2 size = vec2(whole >> level);
    vec2 at = clamp(uv * size, vec2(0.5), size - 0.5);
    at.y += float(whole.y - (whole.y >> (level - 1)));
    return textureLod(host_levels, at / vec2(textureSize(host_levels, 0)), 0.0);
}

vec4 host_screen_lod(sampler2D screen, vec2 uv, float level) {
    level = min(level, host_top_level);
    vec4 color = textureLod(screen, uv, 0.0);
    if (level > 1.0 / 256.0) {
        int coarse = int(ceil(level));
        if (coarse > 1) color = host_level(uv, coarse - 1);
        color = mix(host_level(uv, coarse), color, float(coarse) - level);
    }
    return color;
}

#ifdef in_vertex_stage
vec4 host_screen(sampler2D screen, vec2 uv) {
    return texture(screen, uv);
}
#else
vec4 host_screen(sampler2D screen, vec2 uv, float bias) {
    vec2 across = dFdx(uv) * host_output;
    vec2 down = dFdy(uv) * host_output;
    float squared_span = max(max(dot(across, across), dot(down, down)), 1e-9);
    return host_screen_lod(screen, uv, 0.5 * log2(squared_span) + bias);
}

vec4 host_screen(sampler2D screen, vec2 uv) {
    return host_screen(screen, uv, 0.0);
}

// Encodes a colour for godot_blend.glsl. Zero, as in undrawn pixels, must not change the backdrop.
vec4 host_over_backdrop(vec4 color) {
    if (host_multiplies) return vec4(1.0 - color.rgb, 0.0);
    if (host_replaces) return vec4(color.rgb, 1.0);
    if (host_is_premultiplied) return color;
    return vec4(color.rgb * color.a, host_adds ? 0.0 : color.a);
}

// Converts to straight alpha. Alpha is raised where a premultiplied colour exceeds it.
vec4 host_alone(vec4 color) {
    if (!host_is_premultiplied) return color;
    float alpha = min(max(max(color.r, color.g), max(color.b, color.a)), 1.0);
    return vec4(color.rgb / max(alpha, 1e-6), alpha);
}
#endif
