// The operating system and the processor, as Java's `os.name` and `os.arch` name them.
#pragma once

#include <string>

namespace flowlens {

struct SystemName {
    /// Such as `Linux` or `Mac OS X`.
    std::string os;
    /// Such as `amd64` or `aarch64`.
    std::string arch;
};

SystemName system_name();

}  // namespace flowlens
