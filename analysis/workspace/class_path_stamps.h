// Tells when the files on a class path have changed, so that the library is opened again.
#pragma once

#include <absl/functional/function_ref.h>

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "analysis/platform/file.h"

namespace flowlens {

struct ClassPathStamp {
    FileStamp file;
    /// The Class-Path of a jar's manifest. It is kept so that an unchanged jar need not be opened again.
    std::vector<std::string> references;
    bool operator==(const ClassPathStamp&) const = default;
};

/// By path.
using ClassPathStamps = std::map<std::string, ClassPathStamp>;

/// Gets each folder in which a jar or class file may come, go or change, and each file or link that the class path
/// leads through, before that is looked at. The path is real but for its last name, which may not exist.
using ClassPathWatch = absl::FunctionRef<void(const std::string& path)>;

/// The stamps of the archives and class files on a class path, whose entries are absolute.
ClassPathStamps stamp_class_path(std::span<const std::string> entries, ClassPathWatch watch,
                                 const ClassPathStamps& previous);

/// The stamps of files and folders, of which some may not exist. It opens none. `with_classes` adds the class files
/// under the folders.
ClassPathStamps stamp_paths(const std::set<std::string>& paths, ClassPathWatch watch, bool with_classes);

}  // namespace flowlens
