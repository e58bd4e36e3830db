// The transfer function for glows. A plain square root would brighten a glow's faint tail and
// reveal its edge, so this curve has a linear toe, like sRGB.
const float kGlowToe = 0.04;

// Written as a square, so that the compiler cancels the root of an earlier stage's from_glow().
vec3 to_glow(vec3 encoded) {
    vec3 root = encoded + kGlowToe;
    return (root * root - kGlowToe * kGlowToe) * (1.0 / (1.0 + 2.0 * kGlowToe));
}

vec3 from_glow(vec3 light) {
    return sqrt(kGlowToe * kGlowToe + max(light, 0.0) * (1.0 + 2.0 * kGlowToe)) - kGlowToe;
}
