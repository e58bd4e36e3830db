// Light for glows. A bare square root would lift a glow's faint tail out of black and show where
// it ends, so this curve starts straight, as sRGB's does.
const float kGlowToe = 0.04;

vec3 to_glow(vec3 encoded) {
    return encoded * (encoded + 2.0 * kGlowToe) / (1.0 + 2.0 * kGlowToe);
}

vec3 from_glow(vec3 light) {
    return sqrt(kGlowToe * kGlowToe + max(light, 0.0) * (1.0 + 2.0 * kGlowToe)) - kGlowToe;
}
