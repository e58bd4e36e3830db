// The orthonormal DCT of eight samples: the weight of a frequency at a position, both from 0 to 7.
float dct_weight(int frequency, int position) {
    return frequency == 0 ? sqrt(0.125) : 0.5 * cos(float((2 * position + 1) * frequency) * (kPi / 16.0));
}

vec4 dct_weights(int frequency, int first) {
    return vec4(dct_weight(frequency, first), dct_weight(frequency, first + 1),
                dct_weight(frequency, first + 2), dct_weight(frequency, first + 3));
}
