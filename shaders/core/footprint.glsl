// Every texture read in a pass is reported to footprint_add(). With TRACED_TEXTURE defined, the pass
// outputs the bounding box of its reads from that texture instead of a colour. Otherwise the
// compiler removes this code.

#ifdef TRACED_TEXTURE
// The box in cells: minimum column and row, then 255 minus the maximum column and row.
vec4 footprint = vec4(255.0);

void footprint_add(int texture_index, vec2 size, vec2 at_px) {
    if (texture_index != TRACED_TEXTURE) return;
    // A one-pixel margin covers a bilinear read and rounding differences between the two programs.
    vec4 box = clamp(vec4(at_px - 1.0, at_px + 1.0), vec4(0.0), size.xyxy - 1.0);
    box = floor((any(isnan(at_px)) ? vec4(0.0, 0.0, size - 1.0) : box) / TRACED_CELL_PX);
    footprint = min(footprint, vec4(box.xy, 255.0 - box.zw));
}

vec4 footprint_or(vec4 color) {
    return footprint / 255.0;
}
#else
void footprint_add(int texture_index, vec2 size, vec2 at_px) {}

vec4 footprint_or(vec4 color) {
    return color;
}
#endif
