// What a method of the workspace does for its callers. docs/summaries.md explains it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/base/name.h"
#include "analysis/models/method_model.h"
#include "analysis/paths/symbolic_value.h"

namespace flowlens::paths {

/// It holds no symbol and no position, so an edit that does not change what the method does leaves it equal.
///
/// Unlike the cases of a library's model, those of a summary may overlap: `cache.get(key)` can decide the result.
struct Summary {
    /// The argument is in the range when the call starts. For a reference, that says only whether it is null.
    struct Condition {
        uint32_t parameter = 0;
        Sort sort = Sort::Reference;
        Range range;

        bool is_null() const { return sort == Sort::Reference && range.is(0); }
        bool operator==(const Condition&) const = default;
    };

    /// What a call gives.
    struct Result {
        /// Any reference where nothing is returned.
        Range range = any_reference();
        /// The parameter whose value it is.
        std::optional<uint32_t> same_as;
        /// Of an Optional: 0 if it is empty.
        Range size = {0, INT32_MAX};
        /// A path that can be taken returns null, or an empty Optional.
        bool has_null_evidence = false;
        bool has_empty_evidence = false;

        bool has_evidence() const { return has_null_evidence || has_empty_evidence; }
        bool operator==(const Result&) const = default;
    };

    struct Case {
        std::vector<Condition> conditions;
        Result result;
        /// No other case allows the same arguments.
        bool is_decided = false;

        bool operator==(const Case&) const = default;
    };

    /// Under the conditions, a call with null for the parameter dereferences it, unless it has thrown before.
    struct Dereference {
        uint32_t parameter = 0;
        std::vector<Condition> conditions;

        bool operator==(const Dereference&) const = default;
    };

    /// From the least to the most that a call may do, if it returns.
    enum class Effect : uint8_t {
        /// While the heap is unchanged, equal arguments give an equal result.
        Pure,
        /// It changes nothing, but its result may be new each time.
        Reads,
        /// It changes `written_fields`, and perhaps arrays and collections.
        Writes,
        Unknown,
    };

    Sort result_sort = Sort::Reference;
    /// Each call that returns meets one of them. So any other throws or runs for ever.
    std::vector<Case> cases;
    std::vector<Dereference> dereferences;
    Effect effect = Effect::Pure;
    /// By their names alone, in the order of the alphabet.
    std::vector<Name> written_fields;
    /// It has a `throw`, or calls a check, so that a call may be made for that alone.
    bool may_throw_on_purpose = false;
    /// It speaks only of a receiver or parameter whose type is closeable.
    model::Resources resources;

    bool operator==(const Summary&) const = default;
};

/// `Optional`, `OptionalInt` and their like.
bool is_optional(const Type* type);

uint64_t hash_of(const Summary& summary);

/// Whether some case returns null for a reason of its own, and not just because an argument is null.
bool may_return_null(const Summary& summary);
bool needs_null_argument(const Summary::Case& each);

struct CallSummary {
    /// Null if there is none.
    const Summary* summary = nullptr;
    /// No other code can run at the call. Otherwise the summary is evidence for a possible fault, and no proof.
    bool is_exact = false;
    /// What all the methods that may run agree on. Null if they differ, or say nothing.
    const model::Resources* resources = nullptr;
};

}  // namespace flowlens::paths
