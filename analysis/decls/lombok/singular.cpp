// The methods with which a builder fills a `@Singular` collection.

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "analysis/decls/lombok/member_maker.h"

namespace flowlens::lombok {
namespace {

/// How elements are added to a kind of collection.
struct CollectionShape {
    /// The names of the parameters that make one entry, after the singular.
    std::span<const std::string_view> parts;
    /// The type that holds many.
    std::string_view many;
};

/// Nothing for a type that Lombok does not support.
std::optional<CollectionShape> shape_of(std::string_view simple_name, bool builds_guava_collections) {
    static constexpr std::array<std::string_view, 1> element = {""};
    static constexpr std::array<std::string_view, 2> entry = {"Key", "Value"};
    static constexpr std::array<std::string_view, 3> cell = {"RowKey", "ColumnKey", "Value"};
    if (simple_name == "ImmutableTable") return CollectionShape{cell, "com.google.common.collect.Table"};
    if (simple_name.ends_with("Map")) return CollectionShape{entry, "java.util.Map"};
    auto ends_with = [&](std::string_view ending) { return simple_name.ends_with(ending); };
    if (std::ranges::none_of(std::array{"List", "Set", "Collection", "Iterable"}, ends_with)) return std::nullopt;
    bool is_guava = builds_guava_collections || simple_name.starts_with("Immutable");
    return CollectionShape{element, is_guava ? "java.lang.Iterable" : "java.util.Collection"};
}

/// What may be added for a type argument, which is null for a raw type.
const Type* added_type(const Types& types, const Type* argument) {
    if (argument && !argument->is(TypeKind::Wildcard)) return argument;
    return argument && argument->inner && !argument->is_super ? argument->inner : types.object();
}

}  // namespace

void add_singular_methods(MemberMaker& maker, const WrittenClass& built, const Property& property,
                          const std::string& name, const std::string& verb, const NewMethod& setter) {
    const Tree& tree = built.tree;
    NodeId base = tree.is(property.type, Kind::GenericType) ? tree.child(property.type) : property.type;
    std::optional<CollectionShape> shape =
        base ? shape_of(tree[base].name.text(), built.config.builds_guava_collections) : std::nullopt;
    Singular singular{property.uses[Feature::Singular].text("value").value_or("")};
    if (singular.word.empty()) singular = singular_of(name);
    maker.info.may_lack_members |= !shape || !singular.is_certain;
    if (!shape) return;

    bool as_beans = built.config.capitalizes_as_beans;
    NewMethod one = setter;
    one.name = with_verb(verb, singular.word, as_beans);
    one.parameters.clear();
    one.access.kind = FieldAccess::BuilderAdd;
    TypeList arguments = setter.parameters.front().type->arguments;
    TypeBuffer bounds;
    for (size_t i = 0; i < shape->parts.size(); ++i) {
        const Type* added = added_type(maker.types, i < arguments.size() ? arguments[i] : nullptr);
        one.parameters.push_back({maker.intern(singular.word + std::string(shape->parts[i])), added});
        bounds.push_back(maker.types.wildcard(added == maker.types.object() ? nullptr : added, false));
    }
    maker.add_method(one);

    NewMethod many = setter;
    many.parameters.front().type = maker.named_type(shape->many, bounds);
    many.access.kind = FieldAccess::BuilderAdd;
    maker.add_method(many);

    NewMethod clear = setter;
    clear.name = with_verb("clear", name, as_beans);
    clear.parameters.clear();
    clear.access.kind = FieldAccess::BuilderClear;
    maker.add_method(clear);

    // A map has two lists with a `$` in their names instead, and Guava's collections have builders of their own.
    if (shape->many == "java.util.Collection") {
        maker.add_field(name, Flag::Private, maker.named_type("java.util.ArrayList", {one.parameters.front().type}),
                        property.node);
    } else if (shape->many != "java.util.Map" || built.config.builds_guava_collections ||
               tree[base].name.text().starts_with("Immutable")) {
        maker.add_field(name, Flag::Private, unknown_type(), property.node);
    }
}

}  // namespace flowlens::lombok
