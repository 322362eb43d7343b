#include "analysis/decls/lombok/written_class.h"

#include <absl/strings/str_replace.h>

#include <algorithm>
#include <cassert>
#include <optional>
#include <utility>

namespace flowlens::lombok {

WrittenClass::WrittenClass(const ClassSymbol& written)
    : symbol(written),
      tree(*written.details->tree),
      file(*written.details->body_scope->file),
      config(file.lombok_config()),
      parts(tree.as<ast::Class>(written.origin.node)),
      uses(file, tree, written.origin.node) {
    assert(!written.is_from_lombok());
}

uint32_t WrittenClass::field_flags(NodeId variables, const Uses& own) const {
    uint32_t flags = tree[variables].data;
    if (symbol.is_interface()) return flags | Flag::Public | Flag::Static | Flag::Final;
    if (uses[Feature::UtilityClass]) flags |= Flag::Static;
    if (flags & Flag::Static) return flags;
    Use defaults = uses[Feature::FieldDefaults];
    bool is_value = static_cast<bool>(uses[Feature::Value]);
    if (!(flags & (Flag::Public | Flag::Protected | Flag::Private)) && !own[Feature::PackagePrivate]) {
        std::optional<uint32_t> level = defaults.access("level", std::nullopt);
        flags |= level.value_or(is_value || (config.private_fields && !defaults.element("level")) ? Flag::Private : 0U);
    }
    bool makes_final = defaults.flag("makeFinal").value_or(config.final_fields || (is_value && !defaults));
    return makes_final && !own[Feature::NonFinal] ? flags | Flag::Final : flags;
}

Property WrittenClass::property_of(NodeId parameter, uint32_t flags) const {
    return {.name = tree[parameter].name,
            .node = parameter,
            .declaration = parameter,
            .type = tree.as<ast::Parameter>(parameter).type,
            .flags = flags,
            .uses = uses_of(parameter)};
}

std::vector<Property> WrittenClass::fields() const {
    std::vector<Property> all;
    for (NodeId component : tree.children(parts.components)) {
        if (tree.is(component, Kind::Parameter)) all.push_back(property_of(component, Flag::Private | Flag::Final));
    }
    for (NodeId member : tree.children(parts.members)) {
        if (!tree.is(member, Kind::Variables)) continue;
        Uses own = uses_of(member);
        auto variables = tree.as<ast::Variables>(member);
        for (NodeId declarator : tree.children(variables.declarators)) {
            if (!tree.is(declarator, Kind::Declarator)) continue;
            all.push_back({tree[declarator].name, declarator, member, variables.type, tree[declarator].data,
                           field_flags(member, own), tree.child(declarator) && !own[Feature::BuilderDefault], own});
        }
    }
    std::erase_if(all, [](const Property& field) { return !field.name; });
    return all;
}

std::vector<Property> WrittenClass::parameters(NodeId method) const {
    std::vector<Property> all;
    NodeId list = tree[method].has(Flag::Compact) ? parts.components : tree.as<ast::Method>(method).parameters;
    for (NodeId parameter : tree.children(list)) {
        if (tree.is(parameter, Kind::Parameter)) all.push_back(property_of(parameter, 0));
    }
    return all;
}

std::string WrittenClass::builder_name(std::string_view built) const {
    return absl::StrReplaceAll(config.builder_class_name, {{"*", std::string(built)}});
}

std::string WrittenClass::built_name(NodeId method) const {
    NodeId result = tree.as<ast::Method>(method).result;
    if (!result) return std::string(symbol.name.text());
    if (tree.is(result, Kind::GenericType)) result = tree.child(result);
    if (tree.is(result, Kind::VoidType)) return "Void";
    if (!tree.is(result, Kind::PrimitiveType)) return std::string(tree[result].name.text());
    return with_verb(" ", display(basic_type(static_cast<TypeKind>(tree[result].data))), false).substr(1);
}

std::vector<BuilderSource> WrittenClass::builders() const {
    std::vector<BuilderSource> all;
    auto add = [&](NodeId node, Use use, const std::string& built, NodeId type_parameters, bool is_inner) {
        std::string name = use.text("builderClassName").value_or("");
        name = name.empty() ? builder_name(built) : absl::StrReplaceAll(name, {{"*", built}});
        all.push_back({node, use, std::move(name), type_parameters, is_inner});
    };
    if (symbol.is_anonymous()) return all;
    if (Use use = uses[Feature::SuperBuilder] ? uses[Feature::SuperBuilder] : uses[Feature::Builder]) {
        add(symbol.origin.node, use, std::string(symbol.name.text()), parts.type_parameters, false);
    }
    for (NodeId member : tree.children(parts.members)) {
        Use use = tree.is(member, Kind::Method) ? uses_of(member)[Feature::Builder] : Use();
        if (!use) continue;
        bool is_constructor = tree[member].has(Flag::Constructor);
        bool is_static = tree[member].has(Flag::Static) || uses[Feature::UtilityClass];
        add(member, use, built_name(member),
            is_constructor ? parts.type_parameters : tree.as<ast::Method>(member).type_parameters,
            !is_constructor && !is_static);
    }
    return all;
}

AccessorStyle WrittenClass::accessor_style(const Property& field) const {
    std::optional<bool> fluent;
    std::optional<bool> chain;
    std::optional<bool> is_final;
    std::optional<std::vector<std::string>> prefixes;
    int annotations = 0;
    auto fill_from = [&](const Use& use) {
        annotations += use ? 1 : 0;
        if (!fluent) fluent = use.flag("fluent");
        if (!chain) chain = use.flag("chain");
        if (!is_final) is_final = use.flag("makeFinal");
        if (!prefixes) prefixes = use.texts("prefix");
    };
    fill_from(field.uses[Feature::Accessors]);
    fill_from(uses[Feature::Accessors]);
    for (const ClassSymbol* around = symbol.owner; around; around = around->owner) {
        fill_from(Uses(file, *around->details->tree, around->origin.node)[Feature::Accessors]);
    }
    AccessorStyle style;
    style.is_fluent = fluent.value_or(config.fluent);
    style.is_chained = chain.value_or(config.chain.value_or(style.is_fluent));
    style.is_final = is_final.value_or(config.final_accessors);
    style.prefixes = prefixes.value_or(config.prefixes);
    style.capitalizes_as_beans = config.capitalizes_as_beans;
    style.no_is_prefix = config.no_is_prefix;
    style.is_merged = annotations > 1;
    return style;
}

std::string WrittenClass::field_names_class() const {
    std::string name = uses[Feature::FieldNameConstants].text("innerTypeName").value_or("");
    return name.empty() ? config.field_names_class : name;
}

}  // namespace flowlens::lombok
