#include "cli/heap.h"

#include <array>
#include <cstdlib>

#include <malloc.h>
#include <sys/mman.h>

namespace retrofx::cli {
namespace {

constexpr int kMiB = 1 << 20;

/// By default, glibc returns each freed frame to the kernel, which must zero it again for the next
/// one.
void keep_freed_frames() {
    mallopt(M_MMAP_THRESHOLD, 32 * kMiB);
    mallopt(M_TRIM_THRESHOLD, 64 * kMiB);
    // A thread's heap grows in parts of 64 MiB, and only this keeps an empty part mapped.
    mallopt(M_TOP_PAD, 64 * kMiB);
}

/// With 4 kB pages, each row of a tile is on a different page, which costs the software renderer 5%
/// of its time. These blocks are below the mmap threshold, so they stay in the heap once freed, and
/// the textures reuse their huge pages.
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
