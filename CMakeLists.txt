cmake_minimum_required(VERSION 3.25)
project(retrofx VERSION 0.4.0 LANGUAGES CXX)

option(RETROFX_TESTS "Build the tests" ON)
option(RETROFX_UNITY "Compile each directory of src/ as one unit" ON)
option(RETROFX_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${RETROFX_WERROR})

# Designated initialisers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
    -Wold-style-cast -Wnon-virtual-dtor -Woverloaded-virtual -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports these inside its own std::string and std::optional.
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
if(fmt_VERSION VERSION_GREATER_EQUAL 12)
    # Without this, fmt/core.h no longer declares fmt::format.
    add_compile_definitions(FMT_DEPRECATED_HEAVY_CORE)
endif()

# Some packages add this flag, and a precompiled header serves only files that agree on it.
add_compile_options(-pthread)

include(cmake/embed.cmake)
include(cmake/library.cmake)
include(cmake/sanitize.cmake)

# In order: a folder includes only the folders before it.
set(RETROFX_FOLDERS
    base io json param geom text gl gif png media tiled analysis graph scene hosts effects preset render
    jobs cli)
foreach(folder IN LISTS RETROFX_FOLDERS)
    add_subdirectory(src/${folder})
endforeach()

include(cmake/install.cmake)
include(cmake/package.cmake)

if(RETROFX_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
