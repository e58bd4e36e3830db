retrofx_library(base)
target_link_libraries(retrofx_base PUBLIC fmt::fmt Threads::Threads)

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    ${PROJECT_SOURCE_DIR}/shaders/*.glsl
    ${PROJECT_SOURCE_DIR}/presets/*.json
    ${PROJECT_SOURCE_DIR}/data/*.json
    ${PROJECT_SOURCE_DIR}/data/*.css
    ${PROJECT_SOURCE_DIR}/samples/*.png
    ${PROJECT_SOURCE_DIR}/samples/*.mp4)
set(embedded "")
foreach(file IN LISTS files)
    list(APPEND embedded ${file}=${PROJECT_SOURCE_DIR}/${file})
endforeach()

# The default font, from the system's package. NOTICE has its licence.
find_path(SPLEEN_DIR spleen-8x16.pcf.gz PATHS /usr/share/fonts/X11/misc REQUIRED)
foreach(cell 5x8 6x12 8x16 12x24 16x32 32x64)
    list(APPEND embedded fonts/spleen-${cell}=${SPLEEN_DIR}/spleen-${cell}.pcf.gz)
endforeach()

retrofx_embed(retrofx_base ${embedded})
