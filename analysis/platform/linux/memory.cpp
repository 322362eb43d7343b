#include "analysis/platform/memory.h"

#include <malloc.h>
#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <utility>

namespace flowlens {
namespace {

/// glibc gives each thread heaps of this size, at multiples of it.
constexpr size_t heap_bytes = size_t{64} << 20;

/// Allocates and frees a block, and returns the start of the heap that had room for it.
char* heap_with_room_for(size_t bytes) {
    char* volatile block = static_cast<char*>(std::malloc(bytes));
    char* heap = block - reinterpret_cast<uintptr_t>(block) % heap_bytes;
    std::free(block);
    return heap;
}

/// A huge page must be writable as a whole when it is first touched, and a heap otherwise grows by small pages.
bool make_heaps_whole() {
    if (mallopt(M_TOP_PAD, heap_bytes) != 1 || mallopt(M_MMAP_MAX, 0) != 1) return false;
    // This thread's heap is there already.
    heap_with_room_for(heap_bytes / 8 * 7);
    return true;
}

}  // namespace

void release_free_memory() { malloc_trim(0); }

void prefer_huge_pages() {
    static const bool are_heaps_whole = make_heaps_whole();
    if (!are_heaps_whole) return;
    thread_local char* advised = nullptr;
    char* heap = heap_with_room_for(size_t{1} << 20);
    if (std::exchange(advised, heap) != heap) madvise(heap, heap_bytes, MADV_HUGEPAGE);
}

}  // namespace flowlens
