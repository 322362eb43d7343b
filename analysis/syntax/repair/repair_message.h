#pragma once

#include "analysis/syntax/repair/repair_search.h"

namespace flowlens::syntax {

/// Says what a repair found missing or spare. The range is empty if it only follows from an earlier repair.
SyntaxProblem explain(const Impasse& impasse, const Repair& repair);

}  // namespace flowlens::syntax
