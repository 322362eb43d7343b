#include <sched.h>

#include "analysis/platform/thread.h"

namespace flowlens {

unsigned usable_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace flowlens
