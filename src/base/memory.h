#pragma once

#include <cstddef>

#include <sys/mman.h>

namespace retrofx {

/// Whether the process is near a limit on its memory, which then explains a library's failure.
/// Safe in a signal handler.
inline bool is_memory_scarce() {
    constexpr std::size_t kBytes = std::size_t{256} << 20U;  // More than loading Mesa takes.
    void* room =
        ::mmap(nullptr, kBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (room == MAP_FAILED) return true;
    ::munmap(room, kBytes);
    return false;
}

}  // namespace retrofx
