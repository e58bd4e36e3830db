#pragma once

#include <cerrno>
#include <new>
#include <utility>

#include "base/memory.h"

namespace retrofx::gl {

/// Call after each draw. When llvmpipe runs out of memory it drops triangles with no GL error. The
/// only sign is errno, which a successful malloc() may also set, so memory is probed too.
inline void check_memory() {
    if (std::exchange(errno, 0) == ENOMEM && is_memory_scarce()) throw std::bad_alloc();
}

}  // namespace retrofx::gl
