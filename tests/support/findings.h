#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/lint/finding.h"
#include "analysis/rules/rule_table.h"

namespace flowlens::testing {

/// A class with one method round the statements, which keep their line numbers. It has the parameters `int p`,
/// `boolean b`, `String s` and `int[] a`, and can call `int f()` and `use(Object)`.
std::string in_method(std::string_view statements);

/// The rule must exist.
const Rule* named_rule(std::string_view name);
/// Only these rules, each at its own severity.
RuleSeverities only_rules(std::initializer_list<std::string_view> rules);
std::vector<Finding> findings_in(const std::string& source, const RuleSeverities& severities);

/// The findings of these rules must start on exactly the lines that end in `//! rule-name`, once for each name there.
/// The source must have no syntax error that is not marked.
void check_findings(std::initializer_list<std::string_view> rules, const std::string& source);

/// Each finding as `covered text: message`, and under it each related place as `  LINE: message`.
std::string explained_findings(std::initializer_list<std::string_view> rules, const std::string& source);

}  // namespace flowlens::testing
