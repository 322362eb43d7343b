#pragma once

#include <memory>
#include <string>

#include "analysis/library/class_root.h"

namespace flowlens {

/// Null if the file is not a readable zip archive. A multi-release jar shows its classes for `release`.
std::unique_ptr<ClassRoot> open_jar(const std::string& path, int release);

}  // namespace flowlens
