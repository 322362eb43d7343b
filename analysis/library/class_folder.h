#pragma once

#include <filesystem>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/library/class_root.h"

namespace flowlens {

/// A compiler's output folder, with a folder for each package.
class ClassFolder : public ClassRoot {
public:
    explicit ClassFolder(std::filesystem::path folder) : folder_(std::move(folder)) {}

    StoredFile read_class(std::string_view name) const override;
    bool has_package(std::string_view package) const override;

private:
    std::filesystem::path folder_;
};

/// The paths directly in a folder. None if it cannot be read.
std::vector<std::filesystem::path> sorted_paths_in(const std::filesystem::path& folder);

}  // namespace flowlens
