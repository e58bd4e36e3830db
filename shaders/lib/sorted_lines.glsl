#include "lib/random.glsl"

// How far a line's first window starts before the picture. The offsets hide the windows' edges.
int window_offset(int line, int window, int seed) {
    return int(random(ivec2(0, line), seed) * float(window));
}

// The pixel at a position along a line.
ivec2 pixel_on_line(int along, int line, int line_length, bool is_upright, bool is_reversed) {
    ivec2 at = ivec2(is_reversed ? line_length - 1 - along : along, line);
    return is_upright ? at.yx : at;
}

// The positions within their window of the four values in one pixel.
vec4 places_in_window(int group, int window) {
    return float(4 * group % window) + vec4(0.0, 1.0, 2.0, 3.0);
}

int first_group_of_window(int group, int window) {
    return group - group % (window / 4);
}
