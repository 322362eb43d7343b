#include "analysis/decls/lombok.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <initializer_list>

#include "analysis/decls/type_resolver.h"

namespace flowlens {
namespace {

Name first_name(const Tree& tree, NodeId qualified_name) { return tree[*tree.subtree(qualified_name).begin()].name; }

bool may_name_lombok(const FileScope& file, Name name) {
    if (name == "lombok") return true;
    if (name == "Override" || name == "Deprecated" || name == "SuppressWarnings") return false;
    const Tree& tree = file.tree();
    bool is_on_demand = false;
    for (NodeId import : tree.children(tree.as<ast::File>(tree.root()).imports)) {
        NodeId imported = tree.child(import);
        if (!imported) continue;
        bool is_lombok = first_name(tree, imported) == "lombok";
        if (tree[import].has(Flag::OnDemand | Flag::ModuleImport)) {
            is_on_demand |= is_lombok;
        } else if (tree[imported].name == name) {
            return is_lombok;
        }
    }
    return is_on_demand;
}

/// Every kind of declaration has its annotations as its first child.
bool is_annotated_by_lombok(const FileScope& file, const Tree& tree, NodeId declaration) {
    return std::ranges::any_of(tree.children(tree.child(declaration)), [&](NodeId annotation) {
        NodeId type = tree.is(annotation, Kind::Annotation) ? tree.child(annotation) : NodeId();
        return type && may_name_lombok(file, first_name(tree, type));
    });
}

const FileScope& file_of(const ClassSymbol& written) { return *written.details->body_scope->file; }

bool has_any_of_lombok(const ClassSymbol& symbol, std::initializer_list<std::string_view> names) {
    return symbol.may_have_unseen_members() &&
           std::ranges::any_of(names, [&](std::string_view name) { return bool(lombok_annotation(symbol, name)); });
}

/// The access that `@FieldDefaults(level = …)` gives to a field with none of its own.
uint32_t default_access(const ClassSymbol& owner) {
    const Tree& tree = *owner.details->tree;
    NodeId level = value_of_element(tree, lombok_annotation(owner, "FieldDefaults"), "level");
    if (!level) return lombok_annotation(owner, "Value") ? uint32_t{Flag::Private} : 0;
    if (tree[level].name == "PUBLIC") return Flag::Public;
    if (tree[level].name == "PROTECTED") return Flag::Protected;
    return tree[level].name == "PRIVATE" ? uint32_t{Flag::Private} : 0;
}

/// `@Accessors` may drop the verb from the method's name, and a prefix from the field's.
bool may_be_accessor_name(std::string_view method, std::string_view field) {
    std::string lower_field = absl::AsciiStrToLower(std::string(field));
    std::string lower_method = absl::AsciiStrToLower(std::string(method));
    return std::ranges::any_of(std::initializer_list<std::string_view>{"", "get", "is", "set", "with"},
                               [&](std::string_view verb) {
                                   return method.starts_with(verb) && method != verb &&
                                          lower_field.ends_with(lower_method.substr(verb.size()));
                               });
}

/// `provider` is a value of `@ExtensionMethod` on the class `user`.
bool may_provide_extension(const ClassSymbol& user, NodeId provider, Name name) {
    const Tree& tree = *user.details->tree;
    if (tree.is(provider, Kind::ArrayInitializer)) {
        return std::ranges::any_of(tree.children(provider),
                                   [&](NodeId each) { return may_provide_extension(user, each, name); });
    }
    if (!tree.is(provider, Kind::ClassLiteral)) return true;
    Arena scratch;
    Types types(*user.details->loader, scratch);
    const ClassSymbol* symbol =
        TypeResolver(types, tree).resolve_class(tree.child(provider), *user.details->body_scope);
    return !symbol || std::ranges::any_of(symbol->methods(name), [](const MethodSymbol* method) {
        return method->is_static() && method->arity > 0;
    });
}

}  // namespace

bool has_lombok_annotation(const FileScope& file, const Tree& tree, NodeId class_node) {
    // A member's code may spell out `lombok.` where the Outline does not.
    if (!file.uses_lombok() && &tree == &file.tree()) return false;
    auto parts = tree.as<ast::Class>(class_node);
    auto adds_members = [&](NodeId member) {
        return !tree.is(member, Kind::Class) && is_annotated_by_lombok(file, tree, member);
    };
    return is_annotated_by_lombok(file, tree, class_node) ||
           std::ranges::any_of(tree.children(parts.components), adds_members) ||
           std::ranges::any_of(tree.children(parts.members), adds_members);
}

NodeId lombok_annotation(const FileScope& file, const Tree& tree, NodeId declaration, std::string_view name) {
    for (NodeId annotation : tree.children(tree.child(declaration))) {
        NodeId type = tree.is(annotation, Kind::Annotation) ? tree.child(annotation) : NodeId();
        if (type && tree[type].name == name && may_name_lombok(file, first_name(tree, type))) return annotation;
    }
    return {};
}

NodeId lombok_annotation(const ClassSymbol& symbol, std::string_view name) {
    if (!symbol.in_workspace() || !symbol.may_have_unseen_members()) return {};
    return lombok_annotation(file_of(symbol), *symbol.details->tree, symbol.origin.node, name);
}

NodeId value_of_element(const Tree& tree, NodeId annotation, std::string_view element) {
    if (!annotation) return {};
    for (NodeId given : tree.children(tree.as<ast::Annotation>(annotation).values)) {
        if (tree[given].name == element) return tree.child(given);
    }
    return {};
}

bool is_lazy_field(const FileScope& file, const Tree& tree, NodeId variables) {
    NodeId lazy = value_of_element(tree, lombok_annotation(file, tree, variables, "Getter"), "lazy");
    return tree.is(lazy, Kind::Literal) && tree.literal(lazy) == Constant::boolean(true);
}

uint32_t flags_after_lombok(const ClassSymbol& owner, NodeId declaration, uint32_t flags) {
    if (!owner.may_have_unseen_members()) return flags;
    const Tree& tree = *owner.details->tree;
    const FileScope& file = file_of(owner);
    if (!(flags & Flag::Constructor) && lombok_annotation(owner, "UtilityClass")) flags |= Flag::Static;
    if (!tree.is(declaration, Kind::Variables)) return flags;
    // Such a field does not hold what its initializer says, and Final would promise that it does.
    if (lombok_annotation(file, tree, declaration, "Default") || is_lazy_field(file, tree, declaration))
        flags &= ~Flag::Final;
    bool keeps_access = (flags & (Flag::Public | Flag::Protected | Flag::Private | Flag::Static)) ||
                        lombok_annotation(file, tree, declaration, "PackagePrivate");
    return keeps_access ? flags : flags | default_access(owner);
}

bool lombok_may_make_fields_final(const ClassSymbol& symbol) {
    return has_any_of_lombok(symbol, {"Value", "FieldDefaults"});
}

bool lombok_adds_logger(const ClassSymbol& symbol, Name name) {
    return name == "log" && has_any_of_lombok(symbol, {"CommonsLog", "CustomLog", "Flogger", "JBossLog", "Log", "Log4j",
                                                       "Log4j2", "Slf4j", "XSlf4j"});
}

bool lombok_may_add_method(const ClassSymbol& symbol, Name name) {
    if (!symbol.in_workspace() || !symbol.may_have_unseen_members()) return false;
    const Tree& tree = *symbol.details->tree;
    const FileScope& file = file_of(symbol);
    std::string_view own_name = symbol.name.text();
    if (symbol.owner && (own_name.ends_with("Builder") || own_name.ends_with("BuilderImpl"))) return file.uses_lombok();
    if (!has_lombok_annotation(file, tree, symbol.origin.node)) return false;
    if (name == "builder" || name == "toBuilder" || name == "canEqual") return true;
    if (name == "toString") return has_any_of_lombok(symbol, {"Data", "Value", "ToString"});
    if (name == "equals" || name == "hashCode")
        return has_any_of_lombok(symbol, {"Data", "Value", "EqualsAndHashCode"});
    auto delegates = [&](NodeId member) {
        return (tree.is(member, Kind::Variables) || tree.is(member, Kind::Method)) &&
               lombok_annotation(file, tree, member, "Delegate");
    };
    return std::ranges::any_of(tree.children(tree.as<ast::Class>(symbol.origin.node).members), delegates) ||
           std::ranges::any_of(symbol.fields(), [&](const FieldSymbol* field) {
               return may_be_accessor_name(name.text(), field->name.text());
           });
}

bool lombok_may_add_constructor(const ClassSymbol& symbol) {
    return has_any_of_lombok(symbol, {"AllArgsConstructor", "RequiredArgsConstructor", "StandardException"});
}

bool may_be_extension_method(const Scope& scope, Name name) {
    for (const ClassSymbol* around = scope.enclosing_class; around; around = around->owner) {
        NodeId annotation = lombok_annotation(*around, "ExtensionMethod");
        NodeId providers = value_of_element(*around->details->tree, annotation, "value");
        if (providers && may_provide_extension(*around, providers, name)) return true;
    }
    return false;
}

bool may_be_helper_method(const Scope& scope, Name name) {
    for (const Scope* link = &scope; link; link = link->parent_with_types) {
        if (link->kind == Scope::LocalClass && lombok_annotation(*link->symbol, "Helper") &&
            !link->symbol->methods(name).empty()) {
            return true;
        }
    }
    return false;
}

bool is_lombok_placeholder(const FileScope& file, const Type* written) {
    std::string_view name = written->symbol ? written->symbol->binary_name : written->name.text();
    return name == "lombok.val" || name == "lombok.var" || (name == "val" && file.uses_lombok());
}

}  // namespace flowlens
