// A horizontal FIR filter. TERMS has one TERM per tap. A weight is a matrix that maps that
// pixel's four samples to this pixel's.
#define TERM(offset, weight) sum += weight * input_texel(at + ivec2(offset, 0));

vec4 shade(vec2 uv, Params p) {
    ivec2 at = ivec2(uv * kSize);
    vec4 sum = vec4(0.0);
    TERMS
    return sum;
}
