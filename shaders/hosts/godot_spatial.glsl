// A quad two units high at the origin, which fills an orthographic camera two units away.

const float host_near = 0.1;
const float host_far = 10.0;
const vec3 host_camera = vec3(0.0, 0.0, 2.0);
float host_aspect = host_output.x / host_output.y;

mat4 host_moved(vec3 by) {
    return mat4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, by, 1);
}

// Godot 4 flips y and uses reversed depth, from 1 to 0.
mat4 host_projection() {
    float deep = host_far - host_near;
    vec2 depth = host_is_3 ? -vec2(2.0, host_far + host_near) / deep : vec2(1.0, host_far) / deep;
    return mat4(1.0 / host_aspect, 0, 0, 0, 0, host_is_3 ? 1 : -1, 0, 0,
                0, 0, depth.x, 0, 0, 0, depth.y, 1);
}

mat4 WORLD_MATRIX = mat4(1.0);
mat4 MODEL_MATRIX = mat4(1.0);
mat3 MODEL_NORMAL_MATRIX = mat3(1.0);
mat3 MODELVIEW_NORMAL_MATRIX = mat3(1.0);
mat4 CAMERA_MATRIX = host_moved(host_camera);
mat4 INV_CAMERA_MATRIX = host_moved(-host_camera);
mat4 VIEW_MATRIX = INV_CAMERA_MATRIX;
mat4 INV_VIEW_MATRIX = CAMERA_MATRIX;
mat4 MAIN_CAM_INV_VIEW_MATRIX = CAMERA_MATRIX;
mat4 MODELVIEW_MATRIX = VIEW_MATRIX;
mat4 PROJECTION_MATRIX = host_projection();
mat4 INV_PROJECTION_MATRIX = inverse(PROJECTION_MATRIX);
vec2 VIEWPORT_SIZE = host_output;

const vec3 NODE_POSITION_WORLD = vec3(0.0);
const vec3 NODE_POSITION_VIEW = -host_camera;
const vec3 CAMERA_POSITION_WORLD = host_camera;
const vec3 CAMERA_DIRECTION_WORLD = vec3(0.0, 0.0, 1.0);
const uint CAMERA_VISIBLE_LAYERS = 0xfffffu;
const vec3 EYE_OFFSET = vec3(0.0);
const int VIEW_INDEX = 0;
const int VIEW_MONO_LEFT = 0;
const int VIEW_RIGHT = 1;
const bool OUTPUT_IS_SRGB = false;
const bool IN_SHADOW_PASS = false;
const float CLIP_SPACE_FAR = 0.0;

vec3 TANGENT = vec3(1.0, 0.0, 0.0);
vec3 BINORMAL = vec3(0.0, 1.0, 0.0);
float ROUGHNESS = 1.0;

#ifdef in_vertex_stage

out vec4 host_uvs;
out vec4 host_color;
out vec3 host_vertex;
out vec3 host_normal;

vec2 UV = host_corner;
vec2 UV2 = vec2(0.0);
// A shader that writes its vertices directly in clip space expects a 2x2 quad.
vec3 VERTEX = vec3((2.0 * UV - 1.0) * vec2(host_is_screen_quad ? 1.0 : host_aspect, -1.0), 0.0);
vec3 NORMAL = vec3(0.0, 0.0, 1.0);
vec4 COLOR = vec4(1.0);
vec4 POSITION = PROJECTION_MATRIX * MODELVIEW_MATRIX * vec4(VERTEX, 1.0);
vec4 CUSTOM2 = vec4(0.0);
vec4 CUSTOM3 = vec4(0.0);
uvec4 BONE_INDICES = uvec4(0u);
vec4 BONE_WEIGHTS = vec4(0.0);
float Z_CLIP_SCALE = 1.0;

void host_finish() {
    host_uvs = vec4(UV, UV2);
    host_color = COLOR;
    host_vertex = host_skips_transform ? VERTEX : (MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
    host_normal = NORMAL;
    gl_Position = host_places_itself ? POSITION : PROJECTION_MATRIX * vec4(host_vertex, 1.0);
    gl_Position.z = 0.0;  // A single quad needs no depth; this avoids depth clipping.
}

#else

in vec4 host_uvs;
in vec4 host_color;
in vec3 host_vertex;
in vec3 host_normal;

vec2 UV = host_uvs.xy;
vec2 UV2 = host_uvs.zw;
vec4 COLOR = host_color;
vec3 VERTEX = host_vertex;
vec3 NORMAL = normalize(host_normal);
vec3 VIEW = normalize(-host_vertex);
const bool FRONT_FACING = true;

vec3 ALBEDO = vec3(1.0);
float ALPHA = 1.0;
float ALPHA_SCISSOR = 0.0;
float ALPHA_SCISSOR_THRESHOLD = 0.0;
float PREMUL_ALPHA_FACTOR = 1.0;

// These built-ins have no effect on an unshaded quad.
float METALLIC, SPECULAR, RIM, RIM_TINT, CLEARCOAT, CLEARCOAT_GLOSS, CLEARCOAT_ROUGHNESS, ANISOTROPY,
    SSS_STRENGTH, SSS_TRANSMITTANCE_DEPTH, SSS_TRANSMITTANCE_BOOST, AO, AO_LIGHT_AFFECT, DEPTH,
    NORMALMAP_DEPTH, NORMAL_MAP_DEPTH, ALPHA_HASH_SCALE, ALPHA_ANTIALIASING_EDGE;
vec2 ANISOTROPY_FLOW, ALPHA_TEXTURE_COORDINATE;
vec3 EMISSION, NORMALMAP, NORMAL_MAP, BENT_NORMAL_MAP, TRANSMISSION, BACKLIGHT, LIGHT_VERTEX;
vec4 SSS_TRANSMITTANCE_COLOR, FOG, RADIANCE, IRRADIANCE;

void host_finish() {
    if (host_cuts_out && ALPHA < ALPHA_SCISSOR + ALPHA_SCISSOR_THRESHOLD) discard;
    vec4 color = vec4(ALBEDO * PREMUL_ALPHA_FACTOR, host_cuts_out ? 1.0 : clamp(ALPHA, 0.0, 1.0));
    host_result = host_has_backdrop ? host_over_backdrop(color) : host_alone(color);
    if (!host_has_backdrop) host_result.rgb = to_encoded(host_result.rgb);
}

#endif
