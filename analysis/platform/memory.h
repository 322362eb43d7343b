// Tunes the C library's allocator.
#pragma once

namespace flowlens {

/// Gives the system back the memory that has been freed, which the allocator would otherwise keep.
void release_free_memory();

}  // namespace flowlens
