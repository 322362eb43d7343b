// Classes, fields and methods, in one form for sources and class files.
#pragma once

#include <atomic>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/decls/annotation.h"
#include "analysis/decls/field_access.h"
#include "analysis/decls/type.h"
#include "analysis/syntax/parsed_file.h"

namespace flowlens {

class ClassLoader;
class ClassSymbol;

/// Where a symbol is written. It holds no position, so it outlives edits that leave the declaration alone.
struct Origin {
    /// None for a library's symbol.
    FileId file;
    /// The member whose Body has `node`; none if it is in the Outline.
    MemberId member;
    /// A Class, Method, Declarator, EnumConstant, or the Parameter of a record component, which is also the origin of
    /// its implicit accessor. What Lombok generates for one field, parameter or method has that as its origin. The
    /// origin of any other implicit member, and of a class that Lombok generates, is the nearest written Class.
    NodeId node;

    auto operator<=>(const Origin&) const = default;
};

/// The name's place in the current version of its file. A nameless class gives its first character.
TextRange name_range(const ParsedFile& file, const Origin& origin);
/// The place of the whole declaration.
TextRange declaration_range(const ParsedFile& file, const Origin& origin);
/// The member whose Body has the symbol's code or initializer, or none.
MemberId member_of(const ParsedFile& file, const Origin& origin);

/// Symbols are compared by address. They belong to one Declarations or, inside a member, to one TypedBody.
/// Their accessors resolve on first use, and are thread-safe.
class Symbol {
public:
    Name name;
    /// `Flag` bits, with the modifiers that the language implies.
    uint32_t flags = 0;
    /// The class that declares or encloses it; null for a top-level class.
    const ClassSymbol* owner = nullptr;
    Origin origin;

    bool has(uint32_t any) const { return (flags & any) != 0; }
    bool is_static() const { return has(Flag::Static); }
    bool in_workspace() const { return static_cast<bool>(origin.file); }
    /// In the workspace, and not implicit.
    bool is_written() const { return in_workspace() && !has(Flag::Implicit); }
    bool is_from_lombok() const { return has(Flag::Lombok); }

    /// Known to decls/ alone.
    struct Extras;

protected:
    friend class ClassLoader;
    /// What has been loaded of them; all is empty until then.
    const Extras& extras() const;

    mutable std::atomic<Extras*> extras_ = nullptr;
    /// A bit for each part that has been resolved.
    mutable std::atomic<uint16_t> resolved_ = 0;
    /// A bit for each part that is being resolved, so that a cycle ends.
    mutable uint16_t resolving_ = 0;
    /// Its place among the fields or methods of a class file.
    uint32_t library_index_ = 0;
};

/// Enum constants are flagged Enum.
class FieldSymbol : public Symbol {
public:
    /// False for a blank final.
    bool has_initializer = false;

    const Type* type() const;
    /// The value of a constant variable (JLS 4.12.4).
    const std::optional<Constant>& constant() const;
    /// It has no known value, but what is missing from the workspace might make it a constant variable.
    bool may_be_constant() const;
    Annotations annotations() const;

private:
    friend class ClassLoader;
    /// The Variables around a Declarator.
    NodeId declaration_;
    /// Its constant value may then depend on other fields.
    bool initializer_has_names_ = false;
    mutable const Type* type_ = nullptr;
    mutable std::optional<Constant> constant_;
    mutable bool may_be_constant_ = false;
};

struct MethodType {
    TypeList type_parameters;
    /// As written: varargs as an array, and without a constructor's hidden parameters.
    TypeList parameters;
    /// Void for a constructor.
    const Type* result = nullptr;
};

/// A constructor is flagged Constructor, and named `<init>`.
class MethodSymbol : public Symbol {
public:
    uint32_t arity = 0;

    const MethodType& type() const;
    /// Those of the method and of its result type. A record's implicit accessor has those of its component.
    Annotations annotations() const;
    /// Those of a parameter and of its type. There are none past the last parameter.
    Annotations parameter_annotations(size_t position) const;
    /// One for each parameter; none at all if a class file does not have them.
    std::span<const Name> parameter_names() const;
    /// The types in its `throws` clause, checked or not. Some may be type variables, or unknown.
    TypeList thrown() const;
    /// What it does to fields, if it is implicit.
    const FieldAccess& field_access() const;
    bool is_constructor() const { return has(Flag::Constructor); }
    /// It is written in the workspace, with code.
    bool has_body() const { return is_written() && !has(Flag::Abstract | Flag::Native); }

private:
    friend class ClassLoader;
    mutable MethodType type_;
};

/// `java.util.Map$Entry.setValue(java.lang.Object)`
std::string signature(const MethodSymbol& method);
/// For people: `V Entry.setValue(V)`
std::string display(const MethodSymbol& method);

/// The methods that Lombok generates to read or write the field, those of its class's builder too.
std::vector<const MethodSymbol*> generated_accessors(const FieldSymbol& field);

/// A class, interface, enum or record. An anonymous one has no name.
class ClassSymbol : public Symbol {
public:
    /// `java.util.Map$Entry`
    std::string_view binary_name;
    /// `java.util`
    Name package;
    /// Declared inside a member's code, or inside such a class.
    bool is_local = false;

    bool is_interface() const { return has(Flag::Interface); }
    bool is_anonymous() const { return !name; }
    const ClassSymbol& top_level() const { return owner ? owner->top_level() : *this; }

    /// The jar, folder or JDK image that it is read from; empty if it has no class file.
    std::string_view archive() const;

    /// Its own, without those that it inherits.
    Annotations annotations() const;
    /// Those in its package's package-info, a source or a class file as the class itself is.
    Annotations package_annotations() const;

    /// The type with its own parameters as arguments: `List<E>`.
    const Type* type() const;
    const Type* raw_type() const { return &raw_type_; }
    TypeList type_parameters() const { return type()->arguments; }
    /// The direct ones, the superclass first; that of an interface is Object. Some may be unknown.
    TypeList supertypes() const;
    /// Null for Object, and where it is unknown.
    const ClassSymbol* superclass() const;
    /// The class itself, then its superclasses upwards, then its interfaces, each once.
    std::span<const ClassSymbol* const> ancestors() const;
    bool is_subclass_of(const ClassSymbol* other) const;
    /// Some ancestor other than Object is missing, so it may have any member and any supertype.
    bool has_unknown_ancestor() const;
    /// It may have members whose code cannot be read, and that code may use its private members: Lombok generates
    /// some, or it `may_have_unlisted_members`.
    bool may_have_unseen_members() const;
    /// It may declare more than is listed: its file has a broken declaration, an aspect names it, or what Lombok adds
    /// to it is not known in full.
    bool may_have_unlisted_members() const;

    // What it declares, in the order of the source, and then its implicit members.
    std::span<const FieldSymbol* const> fields() const;
    std::span<const MethodSymbol* const> methods() const;
    std::span<const ClassSymbol* const> member_classes() const;
    /// A record's component fields.
    std::span<const FieldSymbol* const> components() const;

    const FieldSymbol* field(Name field_name) const;
    std::span<const MethodSymbol* const> methods(Name method_name) const;
    std::span<const MethodSymbol* const> constructors() const;
    const ClassSymbol* member_class(Name class_name) const;

    /// What it is loaded from, and what has been loaded. Known to decls/ alone.
    struct Details;
    Details* details = nullptr;

private:
    friend class ClassLoader;
    Type raw_type_;
};

}  // namespace flowlens
