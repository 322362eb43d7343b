#include "analysis/rules/rule_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "analysis/base/spelling.h"

namespace flowlens {

namespace rules {
#define FLOWLENS_RULE(name) extern const Rule name;
#include "analysis/rules/rule_table.inc"
#undef FLOWLENS_RULE
}  // namespace rules

namespace {

constexpr std::array rule_table = {
#define FLOWLENS_RULE(name) &rules::name,
#include "analysis/rules/rule_table.inc"
#undef FLOWLENS_RULE
};

}  // namespace

std::span<const Rule* const> all_rules() { return rule_table; }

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

}  // namespace flowlens
