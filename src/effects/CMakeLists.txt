retrofx_library(effects USES tiled text hosts ALONE world/shape_painter.cpp)

# These let square roots and clamps be vectorised, and change no result.
set_source_files_properties(world/shape_painter.cpp PROPERTIES
    COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math")
