#pragma once

#include <string>
#include <vector>

#include "analysis/decls/scope.h"
#include "analysis/decls/types.h"

namespace flowlens {

/// What a name before a dot means, when it is no variable.
struct TypeOrPackage {
    /// Null for a package, which is also what a class that is missing looks like.
    const Type* type = nullptr;
    std::string package;
};

/// Turns the syntax of types into Types.
class TypeResolver {
public:
    /// Told of each node's type, for tables that answer an editor.
    class Listener {
    public:
        virtual void type_resolved(NodeId node, const Type* type) = 0;

    protected:
        ~Listener() = default;
    };

    TypeResolver(Types& types, const Tree& tree, Listener* listener = nullptr)
        : types_(types), tree_(tree), listener_(listener) {}

    /// Unknown for none, and for what is missing or is no type.
    const Type* resolve(NodeId node, const Scope& scope);
    TypeList resolve_all(NodeId list, const Scope& scope);
    /// The class that a type names, found without resolving any type argument or supertype; null if it is unknown.
    const ClassSymbol* resolve_class(NodeId node, const Scope& scope);

    TypeOrPackage resolve_simple(NodeId identifier, const Scope& scope);
    TypeOrPackage resolve_member(TypeOrPackage qualifier, NodeId select, const Scope& scope);
    /// A member class as a type, with the enclosing type that it has as a member of `outer`.
    const Type* member_class_type(const Type* outer, const ClassSymbol& member);
    /// `base` with the type arguments of a GenericType node.
    const Type* parameterize(const Type* base, NodeId arguments, const Scope& scope);

    /// Gives type variables the bounds that their TypeParameter nodes have.
    void resolve_bounds(NodeId parameters, std::span<Type* const> variables, const Scope& scope);
    /// Makes type variables for a method's List of TypeParameters, and returns the scope that has them as its
    /// `type_parameters`. With no List, that is `around`.
    const Scope& declare_type_parameters(NodeId parameters, const Scope& around);

private:
    const Type* compute(NodeId node, const Scope& scope);
    TypeOrPackage resolve_name(NodeId node, const Scope& scope);
    const Type* find_type(Name name, const Scope& scope);
    const Type* tell(NodeId node, const Type* type);

    Types& types_;
    const Tree& tree_;
    Listener* listener_;
    bool classes_only_ = false;
};

}  // namespace flowlens
