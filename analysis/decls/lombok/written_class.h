// A class as Lombok sees it: syntax alone, since it runs before the compiler resolves any name.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/decls/lombok/annotations.h"
#include "analysis/decls/lombok/config.h"
#include "analysis/decls/lombok/names.h"

namespace flowlens::lombok {

/// A field, a record's component, or a parameter of a method that has a builder.
struct Property {
    Name name;
    /// Its Declarator or Parameter.
    NodeId node;
    /// The Variables around that Declarator, or the Parameter again.
    NodeId declaration;
    /// The written type, and the number of `[]` after the name.
    NodeId type;
    uint32_t brackets = 0;
    /// With what Lombok adds to the written ones.
    uint32_t flags = 0;
    /// `@Builder.Default` takes a field's initializer away.
    bool has_initializer = false;
    Uses uses;

    bool has(uint32_t any) const { return (flags & any) != 0; }
    /// Whether an annotation of its class covers it.
    bool is_of_instance() const { return !has(Flag::Static) && !name.text().starts_with('$'); }
    bool can_be_initialized() const { return is_of_instance() && !(has(Flag::Final) && has_initializer); }
};

/// A class, constructor or method with `@Builder` or `@SuperBuilder`.
struct BuilderSource {
    /// Its Class or Method.
    NodeId node;
    Use use;
    std::string class_name;
    /// The List of the TypeParameters that the builder repeats.
    NodeId type_parameters;
    /// The builder of an instance method is an inner class.
    bool is_inner = false;

    bool is_super() const { return use.known().feature == Feature::SuperBuilder; }
};

class WrittenClass {
public:
    explicit WrittenClass(const ClassSymbol& written);

    const ClassSymbol& symbol;
    const Tree& tree;
    const FileScope& file;
    const Config& config;
    const ast::Class parts;
    /// Those on the class itself.
    const Uses uses;

    Uses uses_of(NodeId declaration) const { return {file, tree, declaration}; }
    /// The flags of a Variables, once Lombok has changed them.
    uint32_t field_flags(NodeId variables, const Uses& own) const;
    /// Its components and fields, in order.
    std::vector<Property> fields() const;
    /// Of a Method.
    std::vector<Property> parameters(NodeId method) const;
    std::vector<BuilderSource> builders() const;
    /// Each element of `@Accessors` comes from the field, else the nearest class around it, else `lombok.config`.
    AccessorStyle accessor_style(const Property& field) const;
    /// The name of the builder for a type of that simple name.
    std::string builder_name(std::string_view built) const;
    /// The name of the class that `@FieldNameConstants` fills.
    std::string field_names_class() const;

private:
    Property property_of(NodeId parameter, uint32_t flags) const;
    std::string built_name(NodeId method) const;
};

}  // namespace flowlens::lombok
