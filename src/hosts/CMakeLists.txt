find_package(SPIRV-Tools-opt REQUIRED)  # glslang's package needs it, and does not look for it.
find_package(glslang REQUIRED)
find_package(spirv_cross_core REQUIRED)
find_package(spirv_cross_glsl REQUIRED)
retrofx_library(hosts COLD USES scene ALONE godot/resources/noise.cpp godot/resources/generated.cpp
    PACKAGES glslang::SPIRV glslang::glslang glslang::glslang-default-resource-limits spirv-cross-glsl)
