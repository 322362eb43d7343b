// Makes the symbols of the members that Lombok generates. Each feature has its own file.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/decls/lombok/classes.h"
#include "analysis/decls/lombok/written_class.h"

namespace flowlens::lombok {

struct NewParameter {
    Name name;
    const Type* type = nullptr;
};

struct NewMethod {
    /// A constructor has none.
    std::string name;
    uint32_t flags = 0;
    /// Null for void.
    const Type* result = nullptr;
    std::vector<NewParameter> parameters = {};
    /// The field or parameter that defines it; none for one that stands at its class.
    NodeId node = {};
    FieldAccess access = {};
    TypeList type_parameters = {};
    TypeList thrown = {};
};

/// The members of one class, as they grow.
class MemberMaker {
public:
    MemberMaker(const ClassSymbol& target, std::vector<const FieldSymbol*>& fields,
                std::vector<const MethodSymbol*>& methods);

    const ClassSymbol& symbol;
    ClassInfo& info;
    Types types;

    Name intern(std::string_view text) const { return types.loader().names().intern(text); }
    std::span<const MethodSymbol* const> methods() const { return methods_; }
    /// Whether a method keeps Lombok from generating one of that name: it takes that many arguments, if a number is
    /// given, and has no `@Tolerate`. Lombok compares accessors' names without regard to case.
    bool has_method(std::string_view name, std::optional<size_t> arity, bool in_any_case = false) const;
    bool has_constructor() const { return has_method(types.loader().constructor_name().text(), std::nullopt); }
    /// Null if there is none.
    const FieldSymbol* field(Name name) const;
    /// The symbol of a Property of this class, as FieldAccess lists it.
    std::span<const FieldSymbol* const> field_list(std::span<const Property> properties);

    /// Does nothing if the class has a method with that name and those erased parameters. Returns the one that it has.
    const MethodSymbol* add_method(const NewMethod& method);
    /// Does nothing if the class has a field of that name.
    void add_field(std::string_view name, uint32_t flags, const Type* type, NodeId node = {},
                   std::optional<Constant> value = {});

    /// A property's type, as its syntax reads in the scope.
    const Type* type_of(const Property& property, const Scope& scope);
    /// A class by its qualified name, as the file sees it; an unknown type of that name if it is missing.
    const Type* named_type(std::string_view name, const TypeBuffer& arguments = {});
    /// Type variables for a static method that repeats a List of TypeParameters, and the scope that has them.
    const Scope& with_type_parameters(NodeId list);

private:
    std::vector<const FieldSymbol*>& fields_;
    std::vector<const MethodSymbol*>& methods_;
};

/// The class with those type arguments; raw if they do not fit it.
const Type* instance_of(Types& types, const ClassSymbol& symbol, TypeList arguments);

// accessors.cpp
void add_accessors(MemberMaker& maker, const WrittenClass& written, std::span<const Property> fields);
// constructors.cpp
void add_constructors(MemberMaker& maker, const WrittenClass& written, std::span<const Property> fields);
// builders.cpp
/// `builder()` and `toBuilder()`, in the class that is built.
void add_builder_factories(MemberMaker& maker, const WrittenClass& written);
void add_builder_members(MemberMaker& maker);
/// A builder's type as code outside it sees that. `repeated` are the arguments for the type parameters that it repeats.
const Type* builder_type(MemberMaker& maker, const BuilderSource& source, TypeList repeated);
// singular.cpp
/// The three methods for a `@Singular` collection, each like `setter` but for its name and parameters.
void add_singular_methods(MemberMaker& maker, const WrittenClass& built, const Property& property,
                          const std::string& name, const std::string& verb, const NewMethod& setter);
// delegates.cpp
void add_delegates(MemberMaker& maker, const WrittenClass& written, std::span<const Property> fields);
// other_members.cpp
void add_object_methods(MemberMaker& maker, const WrittenClass& written);
void add_logger(MemberMaker& maker, const WrittenClass& written);
void add_field_names(MemberMaker& maker);

}  // namespace flowlens::lombok
