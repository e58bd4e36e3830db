retrofx_library(jobs COLD USES preset render ALONE version.cpp size_cap/content_analyzer.cpp)
set_source_files_properties(version.cpp PROPERTIES
    COMPILE_DEFINITIONS RETROFX_VERSION="${PROJECT_VERSION}")

include(${PROJECT_SOURCE_DIR}/cmake/source_digest.cmake)
retrofx_source_digest(retrofx_jobs)
