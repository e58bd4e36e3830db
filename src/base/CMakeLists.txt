retrofx_library(base)
target_link_libraries(retrofx_base PUBLIC fmt::fmt Threads::Threads)

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    ${PROJECT_SOURCE_DIR}/shaders/*.glsl
    ${PROJECT_SOURCE_DIR}/presets/*.json
    ${PROJECT_SOURCE_DIR}/samples/*.png
    ${PROJECT_SOURCE_DIR}/samples/*.mp4)
set(embedded "")
foreach(file IN LISTS files)
    list(APPEND embedded ${file}=${PROJECT_SOURCE_DIR}/${file})
endforeach()
retrofx_embed(retrofx_base ${embedded})
