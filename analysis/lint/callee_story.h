// The part of a finding's path that leads through other methods.
#pragma once

#include <span>

#include "analysis/lint/member_check.h"
#include "analysis/paths/path_facts.h"

namespace flowlens {

/// Adds the places, innermost first, at which the callee gets and returns its null or its empty Optional.
void tell_return(MemberCheck& check, MemberFinding& finding, const Instruction& call);

/// Adds the places, outermost first, at which the callee passes on and dereferences the fault's argument.
void tell_dereference(MemberCheck& check, MemberFinding& finding, const paths::Fault& fault);

/// Whether the fault rests on a null that the callee gives for reasons of its own, and that its callers, as a rule, do
/// not expect.
bool rests_on_trusted_callee(MemberCheck& check, const paths::Fault& fault);

/// Whether the fault rests on a null that the callee gives for reasons of its own, and nothing shows that this caller
/// should expect it: other callers leave it untested too, or it comes from far away. Mostly the caller knows better.
bool rests_on_doubtful_callee(MemberCheck& check, const paths::Fault& fault);

/// Whether one of the steps calls a method of the workspace that always returns the same. That is a setting.
bool rests_on_constant_callee(MemberCheck& check, std::span<const paths::StepId> reasons);

}  // namespace flowlens
