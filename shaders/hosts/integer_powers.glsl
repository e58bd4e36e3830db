// With a constant exponent, the driver folds this to pow() and a sign.
float whole_power(float x, float y) {
    float power = pow(y == floor(y) ? abs(x) : x, y);
    return x < 0.0 && mod(y, 2.0) == 1.0 ? -power : power;
}

vec2 whole_power(vec2 x, vec2 y) {
    return vec2(whole_power(x.x, y.x), whole_power(x.y, y.y));
}

vec3 whole_power(vec3 x, vec3 y) {
    return vec3(whole_power(x.xy, y.xy), whole_power(x.z, y.z));
}

vec4 whole_power(vec4 x, vec4 y) {
    return vec4(whole_power(x.xy, y.xy), whole_power(x.zw, y.zw));
}

#define pow(x, y) whole_power(x, y)
