// A canvas item: a rectangle as large as the grid, in a viewport as large as the output.

uniform sampler2D TEXTURE;
uniform sampler2D NORMAL_TEXTURE;
uniform sampler2D SPECULAR_SHININESS_TEXTURE;
uniform vec2 TEXTURE_PIXEL_SIZE;

const bool AT_LIGHT_PASS = false;
const vec4 MODULATE = vec4(1.0);

#ifdef in_vertex_stage

out vec2 host_uv;
out vec4 host_color;

// Mirrored, so that the two triangles meet along the same diagonal as Godot's.
vec2 UV = vec2(1.0 - host_corner.x, host_corner.y);
vec2 VERTEX = UV * host_grid;
vec4 COLOR = vec4(1.0);

mat4 host_pixels_to_clip(vec2 size) {
    float down = host_is_3 ? -1.0 : 1.0;
    return mat4(2.0 / size.x, 0, 0, 0, 0, 2.0 * down / size.y, 0, 0, 0, 0, 1, 0, -1, -down, 0, 1);
}

mat4 WORLD_MATRIX = mat4(1.0);
mat4 EXTRA_MATRIX = mat4(1.0);
mat4 PROJECTION_MATRIX = host_pixels_to_clip(host_grid);
mat4 MODEL_MATRIX = mat4(1.0);
mat4 CANVAS_MATRIX = mat4(mat2(host_output.x / host_grid.x, 0, 0, host_output.y / host_grid.y));
mat4 SCREEN_MATRIX = host_pixels_to_clip(host_output);

void host_finish() {
    host_uv = UV;
    host_color = COLOR;
    gl_Position = host_pixels_to_clip(host_grid) * vec4(VERTEX, 0.0, 1.0);
}

#else

in vec2 host_uv;
in vec4 host_color;

vec2 UV = host_uv;
vec4 COLOR = host_color;
vec2 VERTEX = gl_FragCoord.xy;
vec2 SCREEN_PIXEL_SIZE = 1.0 / host_output;
vec4 REGION_RECT = vec4(0.0, 0.0, 1.0, 1.0);

// These built-ins only affect lighting, which is not drawn.
vec3 NORMAL = vec3(0.0, 0.0, 1.0);
vec3 NORMALMAP = vec3(0.0, 0.0, 1.0);
vec3 NORMAL_MAP = vec3(0.0, 0.0, 1.0);
float NORMALMAP_DEPTH = 1.0;
float NORMAL_MAP_DEPTH = 1.0;
vec4 SPECULAR_SHININESS = vec4(1.0);
vec2 SHADOW_VERTEX = VERTEX;
vec3 LIGHT_VERTEX = vec3(VERTEX, 0.0);

void host_finish() {
    vec4 color = clamp(COLOR, 0.0, 1.0);
    host_result = host_has_backdrop ? host_over_backdrop(color) : host_alone(color);
}

#endif
