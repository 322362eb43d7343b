// The texts of `flowlens explain`, which are made from the table of rules. SARIF's help uses them too.
#pragma once

#include <string>

#include "analysis/lint/rule.h"

namespace flowlens::cli {

// For a terminal.
std::string rule_list();
std::string rule_explanation(const Rule& rule);

std::string rule_markdown(const Rule& rule);
/// The text of docs/rules.md.
std::string rules_page();

}  // namespace flowlens::cli
