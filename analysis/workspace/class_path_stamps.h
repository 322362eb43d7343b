#pragma once

#include <absl/functional/function_ref.h>

#include <map>
#include <span>
#include <string>

#include "analysis/workspace/source_file.h"

namespace flowlens {

/// By path.
using ClassPathStamps = std::map<std::string, FileStamp>;

/// The stamps of the jars and class files on a class path. `entering` gets each folder in which one may come, go or
/// change, before that is looked at.
ClassPathStamps stamp_class_path(std::span<const std::string> entries,
                                 absl::FunctionRef<void(const std::string&)> entering);

}  // namespace flowlens
