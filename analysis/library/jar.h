// Reads the classes in zip archives: jars, Android's .aar files and the JDK's .jmod files.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/library/class_root.h"

namespace flowlens {

struct OpenedArchive {
    /// One for a jar or a .jmod file, and one for each jar inside an .aar file.
    std::vector<std::unique_ptr<ClassRoot>> roots;
    /// As `Manifest::class_path`.
    std::vector<std::string> class_path;
};

/// Nothing if the file is not a readable zip archive. A multi-release jar shows its classes for `release`.
///
/// Opening is cheap, since most jars of a class path are never used: it keeps only the names of the packages. The
/// classes are listed when one of those packages is first searched.
std::optional<OpenedArchive> open_archive(const std::string& path, int release);

}  // namespace flowlens
