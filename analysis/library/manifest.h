// Reads a jar's META-INF/MANIFEST.MF, as the JAR File Specification defines it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace flowlens {

struct Manifest {
    bool is_multi_release = false;
    /// The files and folders that `Class-Path` names. A relative path starts from the jar's folder. Addresses on the
    /// network are left out.
    std::vector<std::string> class_path;
};

Manifest parse_manifest(std::string_view text);

}  // namespace flowlens
