#include "analysis/paths/summary.h"

#include <absl/hash/hash.h>

#include <algorithm>
#include <bit>

#include "analysis/decls/types.h"

namespace flowlens::paths {
namespace {

uint64_t hash_with(uint64_t hash, const Range& range) {
    for (auto [min, max] : range.intervals()) hash = absl::HashOf(hash, min, max);
    return absl::HashOf(hash, range.intervals().size());
}

uint64_t hash_with(uint64_t hash, const std::vector<Summary::Condition>& conditions) {
    for (const Summary::Condition& condition : conditions) {
        hash = hash_with(absl::HashOf(hash, condition.parameter, condition.sort), condition.range);
    }
    return absl::HashOf(hash, conditions.size());
}

}  // namespace

bool is_optional(const Type* type) {
    const ClassSymbol* symbol = erased_class(type);
    return symbol && symbol->binary_name.starts_with("java.util.Optional");
}

uint64_t hash_of(const Summary& summary) {
    uint64_t hash = absl::HashOf(summary.result_sort, summary.effect, summary.written_fields,
                                 summary.may_throw_on_purpose, summary.cases.size());
    for (const auto& [conditions, result, is_decided] : summary.cases) {
        hash = absl::HashOf(hash, result.same_as, result.has_null_evidence, result.has_empty_evidence, is_decided);
        hash = hash_with(hash_with(hash_with(hash, conditions), result.range), result.size);
    }
    for (const auto& [parameter, conditions] : summary.dereferences) {
        hash = hash_with(absl::HashOf(hash, parameter), conditions);
    }
    const auto& [opens, wraps, within, closes, keeps, borrows] = summary.resources;
    auto bits = [](model::SlotSet slots) { return std::bit_cast<uint64_t>(slots); };
    return absl::HashOf(hash, opens, bits(wraps), bits(within), bits(closes), bits(keeps), bits(borrows));
}

bool needs_null_argument(const Summary::Case& each) {
    return std::ranges::any_of(each.conditions, &Summary::Condition::is_null);
}

bool may_return_null(const Summary& summary) {
    return std::ranges::any_of(summary.cases, [](const Summary::Case& each) {
        return each.result.has_null_evidence && !needs_null_argument(each);
    });
}

}  // namespace flowlens::paths
