// The models in data/, which the build embeds. Each table is parsed when its class is first asked for.
#pragma once

#include <absl/container/inlined_vector.h>

#include <span>
#include <string_view>

#include "analysis/models/model_entry.h"

namespace flowlens {

struct BuiltInModelFile {
    std::string_view name;
    std::string_view text;
};

/// In the order of their names. cmake/models.cmake writes the definition.
std::span<const BuiltInModelFile> built_in_model_files();

using ClassModels = absl::InlinedVector<const ClassModel*, 4>;

/// Adds the tables for a class, whose name has dots only. Thread-safe.
void add_built_in_models(std::string_view class_name, ClassModels& found);
/// The tables whose text has the word. Thread-safe.
ClassModels built_in_tables_with(std::string_view word);

}  // namespace flowlens
