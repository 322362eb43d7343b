#include "analysis/platform/posix/system.h"

#include <copyfile.h>
#include <malloc/malloc.h>
#include <unistd.h>

#include <algorithm>
#include <string>
#include <vector>

#include "analysis/platform/environment.h"
#include "analysis/platform/memory.h"
#include "analysis/platform/paths.h"
#include "analysis/platform/thread.h"

namespace flowlens {

unsigned usable_cores() { return static_cast<unsigned>(std::max(sysconf(_SC_NPROCESSORS_ONLN), 1L)); }

void release_free_memory() { malloc_zone_pressure_relief(nullptr, 0); }

// The system chooses the size of its pages.
void prefer_huge_pages() {}

std::vector<std::string> system_jdk_folders() {
    // After those of the installers come Homebrew's, for each kind of processor, and that of MacPorts.
    return {joined_path(home_folder(), "Library/Java/JavaVirtualMachines"), "/Library/Java/JavaVirtualMachines",
            "/opt/homebrew/opt", "/usr/local/opt", "/opt/local/Library/Java/JavaVirtualMachines"};
}

namespace posix {

const char* cache_folder_in_home() { return "Library/Caches"; }

timespec modification_time(const struct stat& status) { return status.st_mtimespec; }

timespec change_time(const struct stat& status) { return status.st_ctimespec; }

bool copy_attributes(int original, int copy, mode_t permissions) {
    return fcopyfile(original, copy, nullptr, COPYFILE_ACL | COPYFILE_XATTR) == 0 && fchmod(copy, permissions) == 0;
}

int open_process_descriptor(int /*process*/) { return -1; }

}  // namespace posix
}  // namespace flowlens
