#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace flowlens {

enum class RuleId : uint8_t {
    SyntaxError,
    UninitializedUse,
    UnusedVariable,
    DeadStore,
    RedundantInitializer,
    ConstantCondition,
    UnreachableCode,
    DivisionByZero,
    NullDereference,
    RepeatedExpression,
    UnresolvedName,
    TypeMismatch,
    AnalysisLimit,
    UnknownRule,
};
inline constexpr size_t rule_count = static_cast<size_t>(RuleId::UnknownRule) + 1;

enum class Severity : uint8_t { Off, Hint, Info, Warning, Error };

/// As settings and output spell them, in the order of the enum.
inline constexpr std::array<std::string_view, 5> severity_names = {"off", "hint", "info", "warning", "error"};
inline std::string_view severity_name(Severity severity) { return severity_names[static_cast<size_t>(severity)]; }
std::optional<Severity> find_severity(std::string_view name);

struct Finding;
class FixBuilder;
class MemberCheck;

/// A row of the rule table. The texts are Markdown.
struct Rule {
    RuleId id;
    /// `dead-store`
    std::string_view name;
    /// The severity that it has when it is switched on without one.
    Severity severity = Severity::Warning;
    bool on_by_default = true;
    /// Editors may fade the code that it covers.
    bool marks_unnecessary = false;
    /// A Java compiler or JDT LS reports it too, so companion mode leaves it out.
    bool compiler_reports_it = false;
    /// One sentence.
    std::string_view summary;
    std::string_view explanation;
    /// A Java file on which the rule fires; empty where that would be too long.
    std::string_view example;
    /// Null for a rule whose findings come from parsing or typing.
    void (*check)(MemberCheck&) = nullptr;
    /// Null for a rule with no fix of its own.
    void (*fix)(const Finding&, FixBuilder&) = nullptr;
};

/// In the order of RuleId.
std::span<const Rule* const> all_rules();
const Rule& rule(RuleId id);
/// Null if no rule has that name.
const Rule* find_rule(std::string_view name);
/// `unknown rule 'dead-stor'; did you mean 'dead-store'?`, or the list of rules if none is close.
std::string unknown_rule_message(std::string_view name);

class RuleSet {
public:
    bool has(RuleId id) const { return (bits_ & bit(id)) != 0; }
    void add(RuleId id) { bits_ |= bit(id); }
    void add_all(RuleSet other) { bits_ |= other.bits_; }
    bool covers(RuleSet other) const { return (other.bits_ & ~bits_) == 0; }
    bool operator==(const RuleSet&) const = default;

private:
    static uint32_t bit(RuleId id) { return 1U << static_cast<uint32_t>(id); }

    uint32_t bits_ = 0;
};

/// A severity for each rule.
class RuleSeverities {
public:
    /// The defaults.
    RuleSeverities();

    Severity operator[](RuleId id) const { return severities_[static_cast<size_t>(id)]; }
    void set(RuleId id, Severity severity) { severities_[static_cast<size_t>(id)] = severity; }
    /// The rules that are not off.
    RuleSet enabled() const;
    /// With the rules that a compiler reports too switched off.
    RuleSeverities as_companion() const;
    bool operator==(const RuleSeverities&) const = default;

private:
    std::array<Severity, rule_count> severities_;
};

}  // namespace flowlens
