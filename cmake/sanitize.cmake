# The instrumented builds of scripts/sanitize and scripts/fuzz. They need clang.
set(RETROFX_SANITIZE "" CACHE STRING "Build with a sanitizer: address (with undefined and libFuzzer) or thread")

if(RETROFX_SANITIZE STREQUAL "address")
    set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
    # AddressSanitizer misses an index that is past a container's size but within its capacity.
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    # The folders with parsers. Elsewhere, coverage instrumentation would only slow the tests.
    set(RETROFX_FUZZED_FOLDERS base io json param geom text media tiled scene hosts effects preset jobs)
elseif(RETROFX_SANITIZE STREQUAL "thread")
    set(sanitizers -fsanitize=thread)
elseif(RETROFX_SANITIZE)
    message(FATAL_ERROR "RETROFX_SANITIZE is address or thread, not ${RETROFX_SANITIZE}")
endif()

if(RETROFX_SANITIZE)
    # The normal build checks warnings. This clang prints thousands for libstdc++ and Catch2.
    add_compile_options(${sanitizers} -w -O1 -gline-tables-only -fno-omit-frame-pointer)
    add_link_options(${sanitizers})
endif()
