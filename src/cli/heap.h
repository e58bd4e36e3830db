#pragma once

namespace retrofx::cli {

/// Tunes malloc for frame-sized allocations. Call it before much has been allocated.
void prepare_heap();

}  // namespace retrofx::cli
