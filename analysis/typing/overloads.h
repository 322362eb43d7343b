#pragma once

#include "analysis/typing/candidates.h"
#include "analysis/typing/compatibility.h"

namespace flowlens {

/// The types of a method at one call, with a fresh inference variable for each type parameter that is left open.
struct MethodInstance {
    TypeBuffer parameters;
    const Type* result = nullptr;
    TypeBuffer variables;

    /// The type that the argument at `index` must fit.
    const Type* parameter(size_t index, bool packs_varargs) const {
        if (!packs_varargs || index + 1 < parameters.size()) return parameters[index];
        return parameters.back()->is(TypeKind::Array) ? parameters.back()->inner : unknown_type();
    }
};

struct ChosenMethod {
    /// Its method is null where no choice is certain.
    Candidate candidate;
    bool packs_varargs = false;
};

/// Overload resolution for one call (JLS 15.12.2).
class Overloads {
public:
    Overloads(Inference& types, Compatibility& compatibility, const Candidates& candidates, TypeList type_arguments,
              std::span<const Argument> arguments)
        : types_(types),
          compatibility_(compatibility),
          candidates_(candidates),
          type_arguments_(type_arguments),
          arguments_(arguments) {}

    /// The most specific method that is applicable.
    ChosenMethod choose();
    /// As `choose`, but where only one method takes this many arguments, that one, whether they fit or not.
    ChosenMethod choose_or_assume();
    MethodInstance instantiate(const Candidate& candidate) { return instance_of(candidate, true); }
    bool takes_this_many(const MethodSymbol& method) const;

private:
    enum class Phase : uint8_t { Strict, Loose, Varargs };
    struct Applicable {
        Candidate candidate;
        /// Only unknown types made it so.
        bool is_doubtful = false;
    };
    using ApplicableList = absl::InlinedVector<Applicable, 4>;

    MethodInstance instance_of(const Candidate& candidate, bool infer);
    ApplicableList applicable_in(Phase phase);
    const Applicable* most_specific(const ApplicableList& applicable, bool packs_varargs);
    bool is_more_specific(const Candidate& first, const Candidate& second, bool packs_varargs);
    bool is_more_specific_for(const Argument* argument, const Type* first, const Type* second);
    bool has_more_specific_result(const Argument& function, const Type* first, const Type* second);

    Inference& types_;
    Compatibility& compatibility_;
    const Candidates& candidates_;
    TypeList type_arguments_;
    std::span<const Argument> arguments_;
};

}  // namespace flowlens
