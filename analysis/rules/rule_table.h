// The product's rules. They are listed in rule_table.inc.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "analysis/lint/rule.h"

namespace flowlens {

std::span<const Rule* const> all_rules();
/// Every rule at its default severity.
inline RuleSeverities default_rules() { return RuleSeverities(all_rules()); }
/// Null if no rule has that name.
const Rule* find_rule(std::string_view name);
/// `unknown rule 'dead-stor'; did you mean 'dead-store'?`, or the list of rules if none is close.
std::string unknown_rule_message(std::string_view name);

}  // namespace flowlens
