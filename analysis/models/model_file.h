// Reads the TOML of a model file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/models/model_entry.h"

namespace flowlens {

inline constexpr int64_t model_format_version = 1;
inline constexpr size_t most_model_file_bytes = size_t{1} << 20;

struct ModelProblem {
    /// From 1.
    uint32_t line = 1;
    std::string message;
};

struct ModelFile {
    /// In the order of the text, as are the problems.
    std::vector<ClassModel> classes;
    std::vector<ModelProblem> problems;
    /// It is not TOML, is too large or has another version, and so has no classes.
    bool is_refused = false;
};

std::string model_file_size_problem();

/// A wrong entry is left out.
ModelFile read_model_file(std::string_view text);
/// For a part of a file, which has tables but no version.
ModelFile read_model_tables(std::string_view text);

}  // namespace flowlens
