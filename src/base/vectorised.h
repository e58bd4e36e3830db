#pragma once

// Compiles a function for each instruction set and selects one at load time. Neither version uses
// FMA, so both give identical results. clang 22 omits the inline functions that only such a
// function calls, and ThreadSanitizer cannot run the resolver that early.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && \
    !defined(__SANITIZE_THREAD__)
#define RETROFX_VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define RETROFX_VECTORISED
#endif
