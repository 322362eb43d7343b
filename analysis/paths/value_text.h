// Says in words what is known of a value.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/paths/domains/known_objects.h"
#include "analysis/paths/symbolic_value.h"

namespace flowlens::paths {

/// One phrase for each thing that is known beyond the declared type: `0 to 9`, `1 to 3 or 7`, `true`, `never null`,
/// `may be null`, `null`, `Color.RED`, `instance of Circle`, `exactly ArrayList`.
std::vector<std::string> describe(const SymbolicValue& value, const Type* declared, const KnownObjects& objects);

/// The value's class, if that says more than the declared type does.
std::optional<std::string> narrower_type(const SymbolicValue& value, const Type* declared);

}  // namespace flowlens::paths
