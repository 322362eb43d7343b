// Reads one entry of a model file, such as `"isBlank(text)" = "pure; text == null -> true"`. docs/models.md has the
// language.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "analysis/models/model_entry.h"

namespace flowlens {

/// Each case splits the paths of every caller, so an entry may have no more.
inline constexpr size_t most_model_cases = 16;

// Both throw BadModel.
MethodPattern read_method_pattern(std::string_view key);
/// Adds clauses, with semicolons between them, to an entry that has its pattern.
void read_clauses(std::string_view clauses, ModelEntry& entry);

/// The words that start a clause.
std::vector<std::string_view> clause_keywords();
/// `sql-injection`
std::string_view sink_name(model::SinkKind kind);

}  // namespace flowlens
