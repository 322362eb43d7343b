#pragma once

#include "analysis/lint/rule.h"

/// Each rule is defined in the file of its name.
namespace flowlens::rules {

extern const Rule syntax_error;
extern const Rule uninitialized_use;
extern const Rule unused_variable;
extern const Rule dead_store;
extern const Rule redundant_initializer;
extern const Rule constant_condition;
extern const Rule unreachable_code;
extern const Rule division_by_zero;
extern const Rule null_dereference;
extern const Rule repeated_expression;
extern const Rule unresolved_name;
extern const Rule type_mismatch;
extern const Rule analysis_limit;
extern const Rule unknown_rule;

}  // namespace flowlens::rules
