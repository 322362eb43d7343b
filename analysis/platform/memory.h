// Tunes the C library's allocator.
#pragma once

namespace flowlens {

/// Gives the system back the memory that has been freed, which the allocator would otherwise keep.
void release_free_memory();

/// For a run that fills memory and then ends. What this thread allocates next lies on huge pages, where the system
/// gives those on request, so call it before each piece of work. From then on the allocator keeps what is freed.
void prefer_huge_pages();

}  // namespace flowlens
