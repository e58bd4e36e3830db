#pragma once

// Marks a function to be built once for each instruction set and picked at load time, which the
// thread sanitizer is not yet ready for. Neither fuses multiplies, so both give the same numbers.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_THREAD__)
#define RETROFX_VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define RETROFX_VECTORISED
#endif
