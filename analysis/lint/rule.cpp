#include "analysis/lint/rule.h"

#include <algorithm>
#include <utility>

namespace flowlens {

RuleSet::RuleSet(std::vector<const Rule*> rules)
    : rules_(std::make_shared<const std::vector<const Rule*>>(std::move(rules))) {}

bool RuleSet::has(const Rule& rule) const { return std::ranges::find(*rules_, &rule) != end(); }

bool RuleSet::covers(const RuleSet& other) const {
    auto wanted = other.begin();
    for (const Rule* rule : *rules_) {
        if (wanted != other.end() && *wanted == rule) ++wanted;
    }
    return wanted == other.end();
}

RuleSeverities::RuleSeverities(std::span<const Rule* const> rules) {
    entries_.reserve(rules.size());
    for (const Rule* rule : rules) entries_.push_back({rule, rule->default_severity()});
}

size_t RuleSeverities::position(const Rule& rule) const {
    return std::ranges::find(entries_, &rule, &Entry::rule) - entries_.begin();
}

Severity RuleSeverities::operator[](const Rule& rule) const {
    size_t index = position(rule);
    return index < entries_.size() ? entries_[index].severity : Severity::Off;
}

void RuleSeverities::set(const Rule& rule, Severity severity) {
    size_t index = position(rule);
    if (index == entries_.size()) entries_.push_back({&rule});
    entries_[index].severity = severity;
}

RuleSet RuleSeverities::enabled() const {
    std::vector<const Rule*> rules;
    rules.reserve(entries_.size());
    for (const Entry& entry : entries_) {
        if (entry.severity != Severity::Off) rules.push_back(entry.rule);
    }
    return RuleSet(std::move(rules));
}

RuleSet RuleSeverities::all() const {
    std::vector<const Rule*> rules(entries_.size());
    std::ranges::transform(entries_, rules.begin(), &Entry::rule);
    return RuleSet(std::move(rules));
}

RuleSeverities RuleSeverities::only(const RuleSet& rules) const {
    RuleSeverities chosen = *this;
    for (Entry& entry : chosen.entries_) entry.severity = Severity::Off;
    for (const Rule* rule : rules) {
        Severity configured = (*this)[*rule];
        chosen.set(*rule, configured == Severity::Off ? rule->severity : configured);
    }
    return chosen;
}

RuleSeverities RuleSeverities::without_hints() const {
    RuleSeverities rest = *this;
    for (Entry& entry : rest.entries_) {
        if (entry.severity == Severity::Hint) entry.severity = Severity::Off;
    }
    return rest;
}

RuleSeverities RuleSeverities::as_companion() const {
    RuleSeverities rest = *this;
    for (Entry& entry : rest.entries_) {
        if (entry.rule->compiler_reports_it) entry.severity = Severity::Off;
    }
    return rest;
}

}  // namespace flowlens
