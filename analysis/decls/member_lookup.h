// Finds the field, member class or variable that a name means, by the rules of inheritance and access.
#pragma once

#include "analysis/decls/scope.h"

namespace flowlens {

class Types;

/// A member class that `owner` declares or inherits, or null. It works while supertypes are still being resolved.
const ClassSymbol* find_member_class(const ClassSymbol& owner, Name name);

/// A field that `owner` declares or inherits, or null.
const FieldSymbol* find_field(const ClassSymbol& owner, Name name);

/// The field that `Owner.name` means in `scope`, or null. One that is not accessible gives way to a member class.
const FieldSymbol* find_static_field(const ClassSymbol& owner, Name name, const Scope& scope);

/// The first of the methods that has this name and parameters with the same erasures, or null.
const MethodSymbol* find_same_signature(Types& types, std::span<const MethodSymbol* const> methods, Name name,
                                        TypeList parameters);

/// Whether `heir` inherits a member of one of its ancestors, as far as access goes.
bool is_inherited_by(const Symbol& member, const ClassSymbol& heir);

/// Whether the class may have fields or methods that cannot be seen, its own or inherited.
bool may_have_unknown_members(const ClassSymbol& symbol);

/// Whether code in `scope` may use a member through a receiver of class `receiver`, which is null for `super`.
bool is_accessible(const Symbol& member, const ClassSymbol* receiver, const Scope& scope);

/// What a simple name means as a variable.
struct VariableMatch {
    /// A LocalVariable link.
    const Scope* local = nullptr;
    const FieldSymbol* field = nullptr;
    /// The enclosing or imported class that has the field.
    const ClassSymbol* holder = nullptr;
    /// A field that is missing from the workspace may hide the match, or be the variable if there is no match.
    bool may_be_hidden = false;

    explicit operator bool() const { return local || field; }
};

VariableMatch find_variable(const Scope& scope, Name name);

}  // namespace flowlens
