#include "analysis/summaries/summary_text.h"

#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

namespace flowlens {
namespace {

using paths::Range;
using paths::Sort;
using paths::Summary;

class SummaryWriter {
public:
    SummaryWriter(const Summary& summary, const MethodSymbol& method) : summary_(summary), method_(method) {}

    std::vector<std::string> write() && {
        if (summary_.cases.empty()) phrases_.emplace_back("never returns");
        write_results();
        write_requirements();
        for (const Summary::Dereference& use : summary_.dereferences)
            phrases_.push_back("dereferences " + name(use.parameter) + when(use.conditions));
        write_resources();
        if (!summary_.cases.empty()) write_effect();
        return std::move(phrases_);
    }

private:
    std::string name(uint32_t parameter) const {
        std::span<const Name> names = method_.parameter_names();
        return parameter < names.size() && names[parameter] ? std::string(names[parameter].text())
                                                            : fmt::format("argument {}", parameter + 1);
    }

    Range any_argument(uint32_t parameter) const {
        return paths::unknown_value(method_.type().parameters[parameter], paths::Clarity::Exact).range;
    }

    std::string text_of(const Summary::Condition& condition) const {
        std::string subject = name(condition.parameter);
        const Range& range = condition.range;
        if (condition.sort == Sort::Reference) return subject + (range.is(0) ? " == null" : " != null");
        if (condition.sort == Sort::Boolean) return (range.is(0) ? "!" : "") + subject;
        Range any = any_argument(condition.parameter);
        if (Range rest = outside(range, any); rest.is_point()) return fmt::format("{} != {}", subject, rest.min());
        std::vector<std::string> parts;
        for (auto [min, max] : range.intervals()) {
            parts.push_back(min == max         ? fmt::format("{} == {}", subject, min)
                            : min == any.min() ? fmt::format("{} < {}", subject, max + 1)
                            : max == any.max() ? fmt::format("{} >= {}", subject, min)
                                               : fmt::format("{} <= {} <= {}", min, subject, max));
        }
        return parts.size() == 1 ? parts.front() : "(" + absl::StrJoin(parts, " or ") + ")";
    }

    /// The members of `any` that are not in the range.
    static Range outside(const Range& range, const Range& any) {
        Range rest;
        paths::Wide next = any.min();
        for (auto [min, max] : range.intervals()) {
            rest = rest.united(Range::clamped(next, paths::Wide{min} - 1));
            next = paths::Wide{max} + 1;
        }
        return next > any.max() ? rest : rest.united(Range::clamped(next, any.max()));
    }

    /// What the cases together allow for a parameter.
    Range allowed(uint32_t parameter) const {
        Range all;
        for (const Summary::Case& each : summary_.cases) {
            auto found = std::ranges::find(each.conditions, parameter, &Summary::Condition::parameter);
            all = all.united(found == each.conditions.end() ? any_argument(parameter) : found->range);
        }
        return all;
    }

    /// It leaves out what every case requires.
    std::string when(std::span<const Summary::Condition> conditions) const {
        std::vector<std::string> parts;
        for (const Summary::Condition& condition : conditions) {
            if (summary_.cases.empty() || condition.range != allowed(condition.parameter))
                parts.push_back(text_of(condition));
        }
        return parts.empty() ? "" : " when " + absl::StrJoin(parts, " and ");
    }

    std::string text_of_number(const Range& range) const {
        Range any = Range::of_type(method_.type().result->kind);
        if (range.is_point()) return fmt::format("returns {}", range.min());
        if (range.min() == any.min()) return "";
        if (range.max() == any.max()) return fmt::format("returns at least {}", range.min());
        return fmt::format("returns {} to {}", range.min(), range.max());
    }

    /// Empty if nothing is known of it.
    std::string text_of(const Summary::Case& each) const {
        const Summary::Result& result = each.result;
        const Range& range = result.range;
        std::string returns = each.is_decided ? "returns " : "may return ";
        if (result.same_as) return returns + name(*result.same_as);
        switch (summary_.result_sort) {
            case Sort::Boolean: return range.is_point() ? returns + (range.is(0) ? "false" : "true") : "";
            case Sort::Integer: return each.is_decided ? text_of_number(range) : "";
            case Sort::Floating: return "";
            case Sort::Reference: break;
        }
        if (range.is(0)) return returns + "null";
        if (result.has_null_evidence) return "may return null";
        if (result.size.is(0)) return returns + "an empty Optional";
        if (result.has_empty_evidence) return "may return an empty Optional";
        return each.is_decided && !range.contains(0) ? "never returns null" : "";
    }

    void write_results() {
        for (const Summary::Case& each : summary_.cases) {
            std::string text = text_of(each);
            if (!text.empty()) phrases_.push_back(text + when(each.conditions));
        }
    }

    void write_requirements() {
        if (summary_.cases.empty()) return;
        for (const Summary::Condition& condition : summary_.cases.front().conditions) {
            uint32_t parameter = condition.parameter;
            Range refused = outside(allowed(parameter), any_argument(parameter));
            bool is_dereferenced =
                std::ranges::count(summary_.dereferences, parameter, &Summary::Dereference::parameter) > 0;
            if (refused.empty() || is_dereferenced) continue;
            phrases_.push_back("throws when " + text_of(Summary::Condition{parameter, condition.sort, refused}));
        }
    }

    void write_resources() {
        const model::Resources& resources = summary_.resources;
        std::string made = method_.is_constructor() ? "the new object" : "the result";
        if (!method_.is_constructor() && method_.type().result->is(TypeKind::Void)) made = "its object";
        if (resources.opens) phrases_.push_back("opens a resource, so " + made + " must be closed");
        if (resources.closes.has(model::Slot::receiver())) phrases_.emplace_back("closes this");
        for (uint32_t parameter = 0; parameter < method_.arity; ++parameter) {
            if (resources.closes.has_argument(parameter)) phrases_.push_back("closes " + name(parameter));
            if (resources.keeps.has_argument(parameter))
                phrases_.push_back("may keep, pass on or close " + name(parameter));
            if (resources.wraps.has_argument(parameter)) phrases_.push_back(made + " holds " + name(parameter));
            if (resources.borrows.has_argument(parameter)) phrases_.push_back("leaves " + name(parameter) + " open");
        }
    }

    void write_effect() {
        std::vector<std::string> fields;
        fields.reserve(summary_.written_fields.size());
        for (Name field : summary_.written_fields) fields.emplace_back(field.text());
        switch (summary_.effect) {
            case Summary::Effect::Pure: phrases_.emplace_back("is pure"); break;
            case Summary::Effect::Reads: phrases_.emplace_back("changes nothing"); break;
            case Summary::Effect::Writes:
                phrases_.push_back(fields.empty() ? "writes no field" : "writes " + absl::StrJoin(fields, ", "));
                break;
            case Summary::Effect::Unknown: break;
        }
    }

    const Summary& summary_;
    const MethodSymbol& method_;
    std::vector<std::string> phrases_;
};

}  // namespace

std::vector<std::string> describe(const paths::Summary& summary, const MethodSymbol& method) {
    return SummaryWriter(summary, method).write();
}

}  // namespace flowlens
