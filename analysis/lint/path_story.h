// Words the steps of a path as the related places of a finding.
#pragma once

#include <span>
#include <string>

#include "analysis/lint/member_check.h"
#include "analysis/paths/path_facts.h"

namespace flowlens {

/// Adds why a value is what it is. The message gains the first reason, as in ` ('n < 0' is false on line 4)`.
void tell_reasons(MemberCheck& check, MemberFinding& finding, std::span<const paths::StepId> reasons);

/// Adds one turn of a path.
void tell_turn(MemberCheck& check, MemberFinding& finding, paths::StepId turn);

/// Adds the path to a fault: where its value comes from, the turns that matter, and last the words for the fault.
void tell_path(MemberCheck& check, MemberFinding& finding, const paths::Fault& fault, std::string ending);

}  // namespace flowlens
