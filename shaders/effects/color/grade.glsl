#include "lib/perception.glsl"

// The white point is normalised to a luma of 1, so that white balance does not change exposure.
vec3 white_for(float temperature, float tint) {
    vec3 white = exp2(temperature * vec3(0.7, 0.0, -1.0) + tint * vec3(0.3, -0.4, 0.3));
    return white / luma(white);
}

// Rotates the hue around the grey axis, then restores the original luma.
vec3 turned(vec3 color, float angle) {
    const vec3 axis = vec3(0.57735027);
    vec3 result = color * cos(angle) + cross(axis, color) * sin(angle);
    return result + (luma(color) - luma(result));
}

// Branches on parameters that are not animated are resolved when the shader is compiled.
vec4 shade(vec2 uv, Params p) {
    vec4 original = input_color();
    vec3 color = original.rgb;
#ifdef HAS_SURROUND
    float around = lightness(unpremultiply(surround_color(surround_uv)).rgb);
    color += p.local_contrast * (lightness(color) - around);
#endif
    if (p.exposure != 0.0 || p.temperature != 0.0 || p.tint != 0.0) {
        color = to_encoded(to_linear(color) * exp2(p.exposure) * white_for(p.temperature, p.tint));
    }
    color = clamp((color + p.brightness - 0.5) * p.contrast + 0.5, 0.0, 1.0);
    if (p.gamma != 1.0) color = pow(color, vec3(1.0 / p.gamma));
    if (p.hue != 0.0) color = turned(color, radians(p.hue));
    color = clamp(mix(vec3(luma(color)), color, p.saturation), 0.0, 1.0);
    return vec4(mix(p.lift.rgb, p.gain.rgb, color), original.a);
}
