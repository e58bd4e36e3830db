// Fades a pattern out as its period nears two pixels (the Nyquist limit), to avoid aliasing.
float resolvable(float cycles_per_px) {
    return clamp((0.49 - cycles_per_px) * (1.0 / 0.11), 0.0, 1.0);
}
