find_package(Catch2 REQUIRED)

# Catch2's macros take far longer to optimise than the tests take to run.
add_compile_options(-O0)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(retrofx_test_support STATIC ${support_sources})
target_include_directories(retrofx_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(retrofx_test_support PUBLIC retrofx_io Catch2::Catch2)
target_compile_definitions(retrofx_test_support PUBLIC RETROFX_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

target_precompile_headers(retrofx_test_support PRIVATE ${RETROFX_COMMON_HEADERS} support/catch.h)

file(GLOB render_sources CONFIGURE_DEPENDS support/render/*.cpp)
add_library(retrofx_test_render STATIC ${render_sources})
target_link_libraries(retrofx_test_render PUBLIC retrofx_test_support retrofx_jobs)
target_precompile_headers(retrofx_test_render REUSE_FROM retrofx_test_support)

# The folders before the graph are tested without the renderer, and so build without it.
list(FIND RETROFX_FOLDERS graph first_drawn)
list(SUBLIST RETROFX_FOLDERS ${first_drawn} -1 drawn_folders)

# The program NAME_tests, from the sources that follow.
function(retrofx_test_program name)
    add_executable(${name}_tests ${ARGN})
    target_link_libraries(${name}_tests PRIVATE retrofx_test_support Catch2::Catch2WithMain)
    target_precompile_headers(${name}_tests REUSE_FROM retrofx_test_support)
    set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    add_test(NAME ${name} COMMAND ${name}_tests)
    set_tests_properties(${name} PROPERTIES TIMEOUT ${RETROFX_TEST_SECONDS}
        ENVIRONMENT "MESA_SHADER_CACHE_DIR=${PROJECT_BINARY_DIR}/tests/shader-cache")
endfunction()

set(RETROFX_TEST_SECONDS 1500)
if(RETROFX_SANITIZE)
    set(RETROFX_TEST_SECONDS 6000)
endif()

# One program for each folder of src/.
foreach(folder IN LISTS RETROFX_FOLDERS)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    if(NOT sources)
        continue()
    endif()
    retrofx_test_program(${folder} ${sources})
    target_link_libraries(${folder}_tests PRIVATE retrofx_${folder})
    if(folder IN_LIST drawn_folders)
        target_link_libraries(${folder}_tests PRIVATE retrofx_test_render)
    endif()
endforeach()

target_link_libraries(png_tests PRIVATE retrofx_media)

add_subdirectory(fuzz)

# FFmpeg cannot read animated WebP.
pkg_check_modules(libwebpdemux REQUIRED IMPORTED_TARGET libwebpdemux)
target_link_libraries(media_tests PRIVATE PkgConfig::libwebpdemux)

add_test(NAME zink COMMAND preset_tests "[reference]")
set_tests_properties(zink PROPERTIES TIMEOUT ${RETROFX_TEST_SECONDS} ENVIRONMENT
    "RETROFX_TEST_DEVICE=zink;GALLIUM_DRIVER=zink;LIBGL_ALWAYS_SOFTWARE=1;MESA_SHADER_CACHE_DIR=${PROJECT_BINARY_DIR}/tests/shader-cache")

add_test(NAME spread COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/spread/two_hosts.sh $<TARGET_FILE:retrofx>)
set_tests_properties(spread PROPERTIES TIMEOUT 600)

add_test(NAME reference COMMAND ${PROJECT_SOURCE_DIR}/scripts/reference --check $<TARGET_FILE:retrofx>)

add_test(NAME docs COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/docs/check.sh $<TARGET_FILE:retrofx>)
add_test(NAME docs_checker COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/docs/check_test.sh $<TARGET_FILE:retrofx>)
set_tests_properties(docs docs_checker PROPERTIES TIMEOUT ${RETROFX_TEST_SECONDS}
    ENVIRONMENT "MESA_SHADER_CACHE_DIR=${PROJECT_BINARY_DIR}/tests/shader-cache")

if(TARGET cli_tests)
    target_compile_definitions(cli_tests PRIVATE RETROFX_BINARY="$<TARGET_FILE:retrofx>")
    set_source_files_properties(cli/build_id_test.cpp PROPERTIES COMPILE_DEFINITIONS
        "RETROFX_CMAKE=\"${CMAKE_COMMAND}\"")
    set_source_files_properties(cli/installed_test.cpp PROPERTIES COMPILE_DEFINITIONS
        "RETROFX_INSTALL_COMMAND=\"'${CMAKE_COMMAND}' --install '${PROJECT_BINARY_DIR}'\"")
    add_dependencies(cli_tests installable)
endif()
