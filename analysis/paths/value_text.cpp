#include "analysis/paths/value_text.h"

#include <fmt/format.h>

#include <span>

#include "analysis/paths/domains/type_facts.h"

namespace flowlens::paths {
namespace {

std::string interval_text(Range::Interval part, const Range& all) {
    if (part.min == part.max) return fmt::to_string(part.min);
    // The ends of a byte or char are short, and worth seeing.
    bool is_wide = all.max() >= INT32_MAX;
    if (is_wide && part.min == all.min()) return fmt::format("at most {}", part.max);
    if (is_wide && part.max == all.max()) return fmt::format("at least {}", part.min);
    return fmt::format("{} to {}", part.min, part.max);
}

std::string range_text(const Range& range, const Range& all) {
    std::span<const Range::Interval> parts = range.intervals();
    if (parts.size() == 2 && range == all.without(parts[0].max + 1)) return fmt::format("not {}", parts[0].max + 1);
    std::string text;
    for (Range::Interval part : parts) text += (text.empty() ? "" : " or ") + interval_text(part, all);
    return text;
}

/// `Color.RED or Color.BLUE`; empty unless the value is one of a few enum constants, or null.
std::string enum_constants_text(const Range& range, const KnownObjects& objects) {
    constexpr int64_t most_named = 4;
    std::string text;
    int64_t count = 0;
    for (Range::Interval part : range.intervals()) {
        for (int64_t number = part.min; number <= part.max; ++number) {
            const KnownObjects::Object* object = objects.find(number);
            if (number != 0 && (!object || !object->enum_constant || ++count > most_named)) return {};
            if (!text.empty()) text += " or ";
            const FieldSymbol* constant = object ? object->enum_constant : nullptr;
            text += constant ? fmt::format("{}.{}", constant->owner->name.text(), constant->name.text()) : "null";
        }
    }
    return text;
}

std::string erased_text(const Type* type) {
    if (type->is(TypeKind::Array)) return erased_text(type->inner) + "[]";
    return display(type->symbol ? type->symbol->raw_type() : type);
}

}  // namespace

std::optional<std::string> narrower_type(const SymbolicValue& value, const Type* declared) {
    if (!value.type || value.is_zero() || (value.type->symbol && value.type->symbol->is_anonymous()))
        return std::nullopt;
    const Type* bound = checkable(leftmost_bound(declared));
    if (bound && is_within(bound, value.type)) return std::nullopt;
    return erased_text(value.type);
}

std::vector<std::string> describe(const SymbolicValue& value, const Type* declared, const KnownObjects& objects) {
    if (value.range.empty() || value.sort == Sort::Floating) return {};
    if (value.sort != Sort::Reference) {
        Range all = Range::of_type(declared->kind);
        if (value.range.covers(all)) return {};
        if (value.sort == Sort::Boolean) return {value.is_zero() ? "false" : "true"};
        return {range_text(value.range, all)};
    }
    if (std::string constants = enum_constants_text(value.range, objects); !constants.empty()) return {constants};
    std::vector<std::string> phrases;
    if (!value.may_be_zero() && !declared->is_unknown()) phrases.emplace_back("never null");
    if (value.has_evidence) phrases.emplace_back("may be null");
    if (std::optional<std::string> type = narrower_type(value, declared)) {
        phrases.push_back((value.has_exact_type ? "exactly " : "instance of ") + *type);
    }
    return phrases;
}

}  // namespace flowlens::paths
