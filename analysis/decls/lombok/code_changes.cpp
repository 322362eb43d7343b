#include "analysis/decls/lombok/code_changes.h"

#include <algorithm>

#include "analysis/decls/lombok/annotations.h"
#include "analysis/decls/lombok/classes.h"
#include "analysis/decls/type_resolver.h"

namespace flowlens::lombok {
namespace {

Use class_annotation(const ClassSymbol& symbol, Feature feature) {
    const ClassSymbol::Details& details = *symbol.details;
    return details.lombok ? Uses(*details.body_scope->file, *details.tree, symbol.origin.node)[feature] : Use();
}

/// `provider` is a value of `@ExtensionMethod` on the class `user`.
bool may_provide_extension(const ClassSymbol& user, NodeId provider, Name name) {
    const Tree& tree = *user.details->tree;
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

bool is_lazy_field(const FileScope& file, const Tree& tree, NodeId variables) {
    return Uses(file, tree, variables)[Feature::Getter].flag("lazy") == true;
}

std::optional<std::string> cleanup_method(const FileScope& file, const Tree& tree, NodeId variables) {
    Use cleanup = Uses(file, tree, variables)[Feature::Cleanup];
    if (!cleanup) return std::nullopt;
    return cleanup.element("value") ? cleanup.text("value").value_or("") : "close";
}

bool is_placeholder_type(const FileScope& file, const Type* written) {
    std::string_view name = written->symbol ? written->symbol->binary_name : written->name.text();
    return name == "lombok.val" || name == "lombok.var" || (name == "val" && file.uses_lombok());
}

bool may_be_extension_method(const Scope& scope, Name name) {
    for (const ClassSymbol* around = scope.enclosing_class; around; around = around->owner) {
        for (NodeId provider : class_annotation(*around, Feature::ExtensionMethod).items("value")) {
            if (may_provide_extension(*around, provider, name)) return true;
        }
    }
    return false;
}

bool may_be_helper_method(const Scope& scope, Name name) {
    for (const Scope* link = &scope; link; link = link->parent_with_types) {
        if (link->kind == Scope::LocalClass && class_annotation(*link->symbol, Feature::Helper) &&
            !link->symbol->methods(name).empty()) {
            return true;
        }
    }
    return false;
}

bool may_call(const MethodSymbol& method) {
    const ClassSymbol::Details& details = *method.owner->details;
    if (!details.lombok || !details.lombok->generates_code || !method.is_written()) return false;
    return method.is_constructor() || method.arity == 0 || details.lombok->role != Role::None ||
           Uses(*details.body_scope->file, *details.tree, method.origin.node)[Feature::Builder];
}

bool may_add_unlisted_member(const ClassSymbol& symbol) {
    const ClassInfo* info = symbol.details->lombok;
    if (!info) return false;
    // A class that it delegates to may be broken for a moment.
    if (info->delegates) note_read(&Reads::broken_declarations);
    return !symbol.details->loader->resolve(symbol, ClassLoader::Members) || info->may_lack_members;
}

bool may_add_unlisted_constructor(const ClassSymbol& symbol) {
    return may_add_unlisted_member(symbol) || (symbol.details->lombok && symbol.details->lombok->may_lack_constructors);
}

bool may_have_undeclared(const ClassSymbol& symbol, Name name) {
    bool is_helper = name.text().find('$') != std::string_view::npos;
    return std::ranges::any_of(symbol.ancestors(), [&](const ClassSymbol* ancestor) {
        const ClassInfo* info = ancestor->details->lombok;
        return info && (info->delegates || (is_helper && info->generates_code));
    });
}

}  // namespace flowlens::lombok
