# These are precompiled. A file still includes what it uses, which scripts/lint checks.
set(RETROFX_COMMON_HEADERS <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory>
    <optional> <set> <span> <string> <variant> <vector> <fmt/core.h>)

# Adds the library for the calling folder of src/. USES names earlier folders, and PACKAGES stay
# private. ALONE lists sources that are compiled by themselves, for options or macros of their own.
# COLD marks code that does not run for each pixel or sample. A release builds it at -O1, which takes
# a third less time, except for its ALONE sources.
#
# The other sources of each directory are compiled as one unit, so that the standard library's
# templates are instantiated once. Names in anonymous namespaces must therefore differ within a
# directory.
function(retrofx_library name)
    cmake_parse_arguments(ARG "COLD" "" "USES;PACKAGES;ALONE" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
    list(REMOVE_ITEM sources main.cpp)
    list(TRANSFORM ARG_USES PREPEND retrofx_)
    add_library(retrofx_${name} STATIC ${sources})
    target_include_directories(retrofx_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(retrofx_${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_PACKAGES})
    if(name IN_LIST RETROFX_FUZZED_FOLDERS)
        target_compile_options(retrofx_${name} PRIVATE -fsanitize=fuzzer-no-link)
    endif()

    if(ARG_COLD)
        target_compile_options(retrofx_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
        set_source_files_properties(${ARG_ALONE} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
    endif()

    # A precompiled header serves one optimisation level, so the first library of each kind makes it.
    get_property(header_owner GLOBAL PROPERTY RETROFX_HEADER_OWNER_${ARG_COLD})
    if(header_owner)
        target_precompile_headers(retrofx_${name} REUSE_FROM ${header_owner})
    else()
        target_precompile_headers(retrofx_${name} PRIVATE ${RETROFX_COMMON_HEADERS})
        set_property(GLOBAL PROPERTY RETROFX_HEADER_OWNER_${ARG_COLD} retrofx_${name})
    endif()
    set_source_files_properties(${ARG_ALONE} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

    set_target_properties(retrofx_${name} PROPERTIES UNITY_BUILD ${RETROFX_UNITY} UNITY_BUILD_MODE GROUP)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # GCC takes a source that is included in a unit for a header, where this would be a fault.
        target_compile_options(retrofx_${name} PRIVATE -Wno-subobject-linkage)
    endif()
    list(REMOVE_ITEM sources ${ARG_ALONE})
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH directory)
        string(MAKE_C_IDENTIFIER "${name}/${directory}" group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()
