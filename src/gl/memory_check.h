#pragma once

#include <cerrno>
#include <new>
#include <utility>

#include "base/memory.h"

namespace retrofx::gl {

/// To follow each draw. llvmpipe leaves out triangles that it gets no memory for, with no GL
/// error. The only trace is in errno, which malloc() may also set on its way to success.
inline void check_memory() {
    if (std::exchange(errno, 0) == ENOMEM && is_memory_scarce()) throw std::bad_alloc();
}

}  // namespace retrofx::gl
