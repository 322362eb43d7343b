// How each kind of ConstantQuery is answered: by constant propagation in a callee, in the callers, or in initializers.
#pragma once

#include "analysis/summaries/constants/demand_solver.h"

namespace flowlens {

/// Works out one query, and asks the solver for the others that it needs.
Value evaluate_query(DemandSolver& solver, const ConstantQuery& query);

}  // namespace flowlens
