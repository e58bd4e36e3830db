// Random numbers from integer hashes, so that every driver gives the same values.

uint scramble(uint bits) {
    bits = (bits ^ (bits >> 16)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
    return bits ^ (bits >> 16);
}

uint random_bits(ivec2 cell, int seed) {
    return scramble(uint(cell.x) + scramble(uint(cell.y) + scramble(uint(seed))));
}

// Uniform from 0 to 1.
float random(ivec2 cell, int seed) {
    return float(int(random_bits(cell, seed) >> 8)) / 16777216.0;
}

// Four uniform 8-bit random numbers from one hash.
vec4 random4(ivec2 cell, int seed) {
    uvec4 bytes = (uvec4(random_bits(cell, seed)) >> uvec4(0, 8, 16, 24)) & 255u;
    return (vec4(ivec4(bytes)) + 0.5) / 256.0;
}
