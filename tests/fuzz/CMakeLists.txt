add_library(retrofx_fuzz_targets STATIC archive.cpp file_targets.cpp text_targets.cpp)
target_link_libraries(retrofx_fuzz_targets PUBLIC retrofx_test_support retrofx_jobs)
pkg_check_modules(libavformat REQUIRED IMPORTED_TARGET libavformat)
target_link_libraries(retrofx_fuzz_targets PRIVATE PkgConfig::libavformat)

# Only the instrumented build has libFuzzer, but every build compiles its entry points.
add_library(retrofx_fuzzer_entry OBJECT fuzzer.cpp)
target_link_libraries(retrofx_fuzzer_entry PUBLIC retrofx_fuzz_targets)
if(RETROFX_SANITIZE STREQUAL "address")
    target_compile_options(retrofx_fuzzer_entry PRIVATE -O1)
    add_executable(fuzzer)
    target_link_libraries(fuzzer PRIVATE retrofx_fuzzer_entry)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
retrofx_test_program(fuzz random_preset.cpp ${sources})
target_link_libraries(fuzz_tests PRIVATE retrofx_fuzz_targets retrofx_test_render)
