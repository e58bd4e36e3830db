#pragma once

#include <cstddef>

#include <sys/mman.h>

namespace retrofx {

/// Whether the process is near its memory limit, which would explain a library's failure. It is
/// async-signal-safe.
inline bool is_memory_scarce() {
    constexpr std::size_t kBytes = std::size_t{256} << 20U;  // More than loading Mesa takes.
    void* probe =
        ::mmap(nullptr, kBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (probe == MAP_FAILED) return true;
    ::munmap(probe, kBytes);
    return false;
}

}  // namespace retrofx
