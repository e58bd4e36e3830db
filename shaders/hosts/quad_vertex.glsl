// A quad that fills the output, measured in pixels from the top left.
layout(location = 0) in vec2 retrofx_corner;
vec4 retrofx_position = vec4(retrofx_corner * retrofx_size, 0.0, 1.0);
