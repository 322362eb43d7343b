#include "analysis/platform/memory.h"

#include <malloc.h>

namespace flowlens {

void release_free_memory() { malloc_trim(0); }

}  // namespace flowlens
