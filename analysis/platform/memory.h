// Tunes the C library's allocator.
#pragma once

namespace flowlens {

/// Gives the system back the memory that has been freed, which the allocator would otherwise keep.
void release_free_memory();

/// For a run that fills memory and then ends. The next megabytes that this thread allocates come as huge pages, where
/// the system gives those on request. From the first call on, the allocator keeps the memory that is freed.
void prefer_huge_pages();

}  // namespace flowlens
