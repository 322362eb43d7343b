// Says a summary in words.
#pragma once

#include <string>
#include <vector>

#include "analysis/decls/symbols.h"
#include "analysis/paths/summary.h"

namespace flowlens {

/// One phrase for each thing that it tells callers: `returns null when index < 0`, `dereferences text`, `is pure`.
std::vector<std::string> describe(const paths::Summary& summary, const MethodSymbol& method);

}  // namespace flowlens
