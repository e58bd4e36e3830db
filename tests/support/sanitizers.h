#pragma once

// A sanitizer maps terabytes, so tests that limit memory cannot run under one.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define RETROFX_HAS_SANITIZER
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define RETROFX_HAS_SANITIZER
#endif
#endif
