uniform vec2 retrofx_size;

// From pixels to clip space.
mat4 retrofx_projection = mat4(
    2.0 / retrofx_size.x, 0.0, 0.0, 0.0,
    0.0, 2.0 / retrofx_size.y, 0.0, 0.0,
    0.0, 0.0, 1e-5, 0.0,
    -1.0, -1.0, 0.0, 1.0);
