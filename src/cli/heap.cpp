#include "cli/heap.h"

#include <array>
#include <cstdlib>

#include <malloc.h>
#include <sys/mman.h>

namespace retrofx::cli {
namespace {

constexpr int kMiB = 1 << 20;

/// By default each frame's memory goes back to the system, which must then clear it again.
void keep_freed_frames() {
    mallopt(M_MMAP_THRESHOLD, 32 * kMiB);
    mallopt(M_TRIM_THRESHOLD, 64 * kMiB);
}

/// Each row of a tile lies on another small page, which costs a software renderer a twentieth of
/// its time. Its textures will land where these blocks were, since they are small enough to be
/// kept.
void ask_for_huge_pages() {
    constexpr int kBlockBytes = 28 * kMiB;
    std::array<void*, 2> blocks{};
    for (void*& block : blocks) {
        block = std::aligned_alloc(std::size_t{2} * kMiB, kBlockBytes);
        if (block != nullptr) ::madvise(block, kBlockBytes, MADV_HUGEPAGE);
    }
    for (void* block : blocks) std::free(block);
}

}  // namespace

void prepare_heap() {
    keep_freed_frames();
    ask_for_huge_pages();
}

}  // namespace retrofx::cli
