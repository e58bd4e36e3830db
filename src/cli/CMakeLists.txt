find_package(CLI11 REQUIRED)
retrofx_library(cli COLD USES jobs ALONE command_line.cpp PACKAGES CLI11::CLI11)
# Optimising the parser of a dozen flags would take longer than compiling the rest of this folder.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_executable(retrofx main.cpp)
target_link_libraries(retrofx PRIVATE retrofx_cli)
set_target_properties(retrofx PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
