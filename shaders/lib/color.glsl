float luma(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

// The sRGB transfer function, for where colours must be measured exactly.
vec3 to_linear(vec3 encoded) {
    vec3 curved = pow((max(encoded, 0.0) + 0.055) / 1.055, vec3(2.4));
    return mix(encoded / 12.92, curved, greaterThan(encoded, vec3(0.04045)));
}

vec3 to_encoded(vec3 linear) {
    vec3 curved = 1.055 * pow(max(linear, 0.0), vec3(1.0 / 2.4)) - 0.055;
    return mix(linear * 12.92, curved, greaterThan(linear, vec3(0.0031308)));
}

// Gamma 2 approximates sRGB well enough for adding light, and is far cheaper than pow() on the CPU.
vec3 to_light(vec3 encoded) {
    return encoded * encoded;
}

vec3 from_light(vec3 light) {
    return sqrt(max(light, 0.0));
}
