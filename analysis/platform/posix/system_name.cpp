#include "analysis/platform/system_name.h"

#include <sys/utsname.h>

namespace flowlens {

SystemName system_name() {
    utsname system{};
    uname(&system);
    SystemName name{system.sysname, system.machine};
    if (name.os == "Darwin") {
        name.os = "Mac OS X";
    } else if (name.arch == "x86_64") {
        name.arch = "amd64";
    }
    if (name.arch == "arm64") name.arch = "aarch64";
    return name;
}

}  // namespace flowlens
