#pragma once

#include <string>

#include "analysis/models/method_model.h"

namespace flowlens::testing {

/// `size(this) - 1`. The arguments are `$0`, `$1` and so on.
std::string term_text(const model::Term& term);
std::string fact_text(const model::Fact& fact);
/// The model as clauses, in a fixed order.
std::string model_text(const MethodModel& method);

}  // namespace flowlens::testing
