#include "analysis/platform/posix/system.h"

#include <sched.h>
#include <sys/syscall.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cerrno>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/platform/environment.h"
#include "analysis/platform/thread.h"

namespace flowlens {
namespace {

using ExtendedAttributes = std::map<std::string, std::string>;

/// Access control lists are among them. None if some cannot be read.
std::optional<ExtendedAttributes> extended_attributes(int file) {
    constexpr size_t most_bytes = 65536;
    std::string names(most_bytes, '\0');
    ssize_t size = flistxattr(file, names.data(), names.size());
    if (size < 0 && errno != ENOTSUP) return std::nullopt;
    ExtendedAttributes attributes;
    for (ssize_t at = 0; at < size;) {
        std::string name(names.c_str() + at);
        at += static_cast<ssize_t>(name.size()) + 1;
        std::string value(most_bytes, '\0');
        ssize_t length = fgetxattr(file, name.c_str(), value.data(), value.size());
        if (length < 0) return std::nullopt;
        attributes[name] = value.substr(0, length);
    }
    return attributes;
}

}  // namespace

unsigned usable_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::vector<std::string> system_jdk_folders() {
    return {"/usr/lib/jvm", "/usr/lib64/jvm", "/usr/java", "/usr/local", "/opt/java", "/opt"};
}

namespace posix {

const char* cache_folder_in_home() { return ".cache"; }

timespec modification_time(const struct stat& status) { return status.st_mtim; }

timespec change_time(const struct stat& status) { return status.st_ctim; }

bool copy_attributes(int original, int copy, mode_t permissions) {
    std::optional<ExtendedAttributes> attributes = extended_attributes(original);
    if (!attributes) return false;
    // One that cannot be set may be there already, as a security label is. The comparison below decides.
    for (const auto& [name, value] : *attributes) fsetxattr(copy, name.c_str(), value.data(), value.size(), 0);
    return fchmod(copy, permissions) == 0 && extended_attributes(copy) == attributes;
}

// Linux has this since version 5.3.
int open_process_descriptor(int process) { return static_cast<int>(syscall(SYS_pidfd_open, process, 0)); }

}  // namespace posix
}  // namespace flowlens
