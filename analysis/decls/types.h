// The operations on types: substitution, erasure, capture, subtyping and bounds.
#pragma once

#include <absl/container/inlined_vector.h>
#include <absl/functional/function_ref.h>

#include "analysis/decls/class_loader.h"

namespace flowlens {

using TypeBuffer = absl::InlinedVector<const Type*, 6>;

/// The type that an inference variable has been solved as; any other type is itself.
inline const Type* solved(const Type* type) {
    while (type->is(TypeKind::Inference) && type->inner) type = type->inner;
    return type;
}

/// A generic class, or an inner class of one, without type arguments.
inline bool is_raw(const Type* type) {
    if (!type->is(TypeKind::Class) || !type->arguments.empty()) return false;
    const ClassSymbol::Details& details = *type->symbol->details;
    return details.has_type_parameters || (details.has_generic_outer && !type->inner);
}

/// Type variables, and what each is to be replaced with.
struct Substitution {
    TypeBuffer from;
    TypeBuffer to;

    void add(TypeList variables, TypeList arguments) {
        if (variables.size() != arguments.size()) return;
        from.insert(from.end(), variables.begin(), variables.end());
        to.insert(to.end(), arguments.begin(), arguments.end());
    }
    /// The type arguments of a class type, and of the types that enclose it.
    void add_arguments_of(const Type* instance) {
        for (; instance && instance->symbol; instance = instance->inner) {
            add(instance->symbol->type_parameters(), instance->arguments);
        }
    }
};

/// Makes types, and relates them (JLS 4). For one thread.
///
/// A question that unknown types or a spent budget leave open is answered with yes, and counted in `doubts`.
class Types {
public:
    Types(ClassLoader& loader, Arena& arena) : loader_(loader), arena_(arena) {}
    Types(const Types&) = delete;
    Types& operator=(const Types&) = delete;
    virtual ~Types() = default;

    ClassLoader& loader() const { return loader_; }
    Arena& arena() const { return arena_; }
    size_t doubts() const { return doubts_; }

    // types.cpp

    const Type* object() const { return loader_.known_type(KnownClass::Object); }
    const Type* string() const { return loader_.known_type(KnownClass::String); }
    /// The box of a primitive or void; any other type is itself.
    const Type* boxed(const Type* type) const;
    /// The lists must be in an arena.
    const Type* class_type(const ClassSymbol& symbol, TypeList arguments, const Type* outer);
    const Type* intersection(TypeList parts);
    const Type* array_of(const Type* element, uint32_t dimensions = 1);
    const Type* wildcard(const Type* bound, bool is_super);
    /// A missing class. It keeps its type arguments, so that inference sees which variables they leave in doubt.
    const Type* unknown_named(std::string_view name, TypeList arguments = {});
    /// Its bound is unknown until it is set.
    Type* variable(Name name);
    /// A bound that would make a cycle is left unknown.
    void set_bound(Type& variable, const Type* bound);

    /// Rebuilds a type with its parts replaced. `replace` gives null to go on into a part.
    const Type* transform(const Type* type, absl::FunctionRef<const Type*(const Type*)> replace);
    /// Whether the type or one of its parts passes the test. The bounds of variables are no parts.
    bool any_part(const Type* type, absl::FunctionRef<bool(const Type*)> test);
    const Type* substitute(const Type* type, const Substitution& substitution);
    const Type* erasure(const Type* type);
    bool is_same_erasure(const Type* left, const Type* right);
    /// Capture conversion (JLS 5.1.10).
    const Type* capture(const Type* type);
    /// A supertype without captures, as `var` takes it (JLS 4.10.5).
    const Type* without_captures(const Type* type);
    /// The supertype whose class is `symbol`, or null.
    const Type* as_super(const Type* type, const ClassSymbol& symbol);
    /// A type from a declaration in `owner`, as seen through a receiver of type `site`.
    const Type* as_member_of(const Type* site, const ClassSymbol& owner, const Type* declared);
    /// The class, array and unknown types that bound a type from above, captured.
    TypeBuffer upper_bounds(const Type* type);

    // subtyping.cpp

    /// Records that a question about two types is open. Always true.
    bool in_doubt(const Type* left, const Type* right);
    bool is_same(const Type* left, const Type* right);
    /// Among primitives, widening.
    bool is_subtype(const Type* sub, const Type* super);
    /// Whether only an unchecked conversion (JLS 5.1.9) leads from one to the other.
    bool is_unchecked(const Type* from, const Type* to);

    // type_bounds.cpp

    const Type* least_upper_bound(TypeList types);
    const Type* greatest_lower_bound(TypeList types);

protected:
    enum class Relation : uint8_t { Same, Below, Above };

    /// Subtyping met an unsolved inference variable, which must be the same as, below or above `type`.
    virtual bool add_bound(const Type* /*variable*/, Relation /*relation*/, const Type* /*type*/) { return true; }
    /// Subtyping compared this type with something unknown.
    virtual void met_unknown(const Type* /*type*/) {}

    /// Counts a step of a recursion on types. It tests false once that is too deep, or the budget is spent.
    class Step {
    public:
        explicit Step(Types& types) : types_(types) {
            ++types_.depth_;
            ++types_.steps_;
        }
        Step(const Step&) = delete;
        Step& operator=(const Step&) = delete;
        ~Step() { --types_.depth_; }
        explicit operator bool() const { return types_.depth_ <= deepest && types_.steps_ <= most_steps; }

    private:
        static constexpr size_t deepest = 200;
        static constexpr size_t most_steps = 20'000'000;
        Types& types_;
    };

private:
    const Type* substitute_class_arguments(const Type* type, const Type* instance);
    bool is_subclass_type(const Type* sub, const Type* super);
    bool contains_arguments(const Type* sub, const Type* super);
    bool contains(const Type* argument, const Type* container);
    const Type* common_parameterization(const ClassSymbol& symbol, TypeList types);
    const Type* containing_argument(const Type* left, const Type* right);

    ClassLoader& loader_;
    Arena& arena_;
    size_t doubts_ = 0;
    size_t depth_ = 0;
    size_t steps_ = 0;
    int upper_bound_depth_ = 0;
};

}  // namespace flowlens
