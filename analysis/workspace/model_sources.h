// The files that the `models` setting names.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace flowlens {

class Models;
struct SettingsProblem;

inline constexpr size_t most_model_files = 64;

/// It holds the text, so that the settings differ once the file does.
struct ModelSource {
    std::string path;
    /// Empty if the file cannot be used.
    std::string text;
    bool operator==(const ModelSource&) const = default;
};

/// Each problem starts with the file and, where it has one, the line.
ModelSource read_model_source(std::string path, std::vector<SettingsProblem>& problems);

/// Null if there are no files.
std::shared_ptr<const Models> models_from(std::span<const ModelSource> sources);

}  // namespace flowlens
