#pragma once

namespace retrofx::cli {

/// Suits the allocator to frames. It must be called before much has been allocated.
void prepare_heap();

}  // namespace retrofx::cli
