// The program's `new` and `delete`. The analysis of each member frees hundreds of small blocks, which the next member
// needs again. glibc keeps only seven of each size at hand, so each thread keeps more of them here.

#include <array>
#include <cstddef>
#include <cstdlib>
#include <new>
#include <utility>

namespace {

constexpr size_t size_classes = 33;
constexpr size_t most_spare_blocks = 64;

// These are the steps of glibc's own sizes, so rounding up wastes nothing.
size_t size_class_of(size_t bytes) { return bytes / 16 + (bytes % 16 > 8 ? 1 : 0); }
size_t bytes_of(size_t size_class) { return size_class * 16 + 8; }

struct Block {
    Block* next;
};

struct SpareBlocks {
    Block* first = nullptr;
    size_t room = 0;
};

constinit thread_local std::array<SpareBlocks, size_classes> spares;
constinit thread_local bool has_had_keeper = false;

/// A thread has room for spare blocks only while its Keeper lives, so none is lost when it ends.
struct Keeper {
    Keeper() {
        for (SpareBlocks& list : spares) list.room = most_spare_blocks;
    }
    Keeper(const Keeper&) = delete;
    Keeper& operator=(const Keeper&) = delete;
    ~Keeper() {
        for (SpareBlocks& list : spares) {
            while (list.first) std::free(std::exchange(list.first, list.first->next));
            list.room = 0;
        }
    }
};

void* fresh_block(size_t bytes) {
    // A thread still allocates after its Keeper is gone, and must not get here again.
    if (!std::exchange(has_had_keeper, true)) {
        thread_local Keeper keeper;
    }
    void* block = std::malloc(bytes);
    if (!block) throw std::bad_alloc();
    return block;
}

}  // namespace

void* operator new(size_t bytes) {
    size_t size_class = size_class_of(bytes);
    if (size_class >= size_classes) return fresh_block(bytes);
    SpareBlocks& list = spares[size_class];
    if (!list.first) return fresh_block(bytes_of(size_class));
    ++list.room;
    return std::exchange(list.first, list.first->next);
}

void operator delete(void* block) noexcept { std::free(block); }

void operator delete(void* block, size_t bytes) noexcept {
    size_t size_class = size_class_of(bytes);
    if (!block || size_class >= size_classes || spares[size_class].room == 0) return std::free(block);
    SpareBlocks& list = spares[size_class];
    --list.room;
    list.first = new (block) Block{list.first};
}
