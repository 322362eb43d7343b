#pragma once

#include <vector>

#include "analysis/decls/types.h"

namespace flowlens {

/// Inference variables, their bounds and their solutions (JLS 18.3, 18.4). Subtyping adds the bounds, and each new
/// bound is checked against the others at once. Changes can be taken back, so that an overload can be tried.
class Inference : public Types {
public:
    using Types::Types;

    /// Takes back every bound and solution that was added in its lifetime.
    class Trial {
    public:
        explicit Trial(Inference& inference) : inference_(inference), mark_(inference.trail_.size()) {}
        Trial(const Trial&) = delete;
        Trial& operator=(const Trial&) = delete;
        ~Trial() { inference_.undo_to(mark_); }

    private:
        Inference& inference_;
        size_t mark_;
    };

    /// A fresh variable for each type parameter, added to `substitution`. They have no bounds yet.
    void add_variables(TypeList parameters, Substitution& substitution);
    /// Gives the variables from `first` on the bounds of their type parameters.
    void add_declared_bounds(const Substitution& substitution, size_t first);

    /// It has no unsolved variable.
    bool is_proper(const Type* type);
    /// Solves the type's variables and those they depend on, and returns it without them.
    const Type* solve(const Type* type);
    /// Solves only those variables that a proper type is known to equal. True if no others are left.
    bool solve_exact(const Type* type);
    /// Whether solving the variables of `type` would also solve one of `other`.
    bool depends_on(const Type* type, const Type* other);
    /// Whether a type that the unsolved variable equals, or is above, passes the test.
    bool any_bound_below(const Type* variable, absl::FunctionRef<bool(const Type*)> test);
    /// Makes the type's variables solve as unknown, unless a bound gives one its exact type.
    void give_up_on(const Type* type) { met_unknown(type); }

private:
    struct Variable;
    struct Change {
        Variable* variable;
        enum : uint8_t { Bound, Solution, GivenUp } what;
        Relation relation = Relation::Same;
    };

    static Variable& as_variable(const Type* type);
    bool add_bound(const Type* variable, Relation relation, const Type* type) override;
    void met_unknown(const Type* type) override;
    bool incorporate(Variable& variable, Relation relation, const Type* type);
    bool agree_on_arguments(const Type* left, const Type* right);
    bool is_identical(const Type* left, const Type* right);
    void undo_to(size_t mark);
    void for_each_variable(const Type* type, absl::FunctionRef<void(Variable&)> visit);

    void solve_variable(Variable& variable);
    std::vector<Variable*> linked_to(Variable& variable);
    bool solve_by(std::span<Variable* const> group, Relation relation);
    const Type* solution(Variable& variable, Relation relation);
    void settle(Variable& variable, const Type* type);

    std::vector<Change> trail_;
};

}  // namespace flowlens
