#include "analysis/lint/rule.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "analysis/base/spelling.h"
#include "analysis/rules/rule_table.h"

namespace flowlens {
namespace {

constexpr std::array<const Rule*, rule_count> rule_table = {
    &rules::syntax_error,          &rules::uninitialized_use,   &rules::unused_variable,  &rules::dead_store,
    &rules::redundant_initializer, &rules::constant_condition,  &rules::unreachable_code, &rules::division_by_zero,
    &rules::null_dereference,      &rules::repeated_expression, &rules::unresolved_name,  &rules::type_mismatch,
    &rules::analysis_limit,        &rules::unknown_rule,
};

}  // namespace

std::optional<Severity> find_severity(std::string_view name) {
    auto found = std::ranges::find(severity_names, name);
    if (found == severity_names.end()) return std::nullopt;
    return static_cast<Severity>(found - severity_names.begin());
}

std::span<const Rule* const> all_rules() { return rule_table; }

const Rule& rule(RuleId id) { return *rule_table[static_cast<size_t>(id)]; }

const Rule* find_rule(std::string_view name) {
    auto found = std::ranges::find(rule_table, name, &Rule::name);
    return found == rule_table.end() ? nullptr : *found;
}

std::string unknown_rule_message(std::string_view name) {
    std::vector<std::string_view> names;
    names.reserve(rule_table.size());
    for (const Rule* each : rule_table) names.push_back(each->name);
    if (auto closest = closest_spelling(name, names)) {
        return fmt::format("unknown rule '{}'; did you mean '{}'?", name, *closest);
    }
    return fmt::format("unknown rule '{}'; the rules are {}", name, fmt::join(names, ", "));
}

RuleSeverities::RuleSeverities() {
    for (const Rule* each : rule_table) set(each->id, each->on_by_default ? each->severity : Severity::Off);
}

RuleSet RuleSeverities::enabled() const {
    RuleSet rules;
    for (const Rule* each : rule_table) {
        if ((*this)[each->id] != Severity::Off) rules.add(each->id);
    }
    return rules;
}

RuleSeverities RuleSeverities::as_companion() const {
    RuleSeverities rest = *this;
    for (const Rule* each : rule_table) {
        if (each->compiler_reports_it) rest.set(each->id, Severity::Off);
    }
    return rest;
}

}  // namespace flowlens
