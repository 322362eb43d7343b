#include "analysis/decls/member_lookup.h"

#include <algorithm>

#include "analysis/base/limits.h"
#include "analysis/decls/class_loader.h"
#include "analysis/decls/types.h"

namespace flowlens {
namespace {

/// Searches upwards from `owner`. A member that is not inherited still hides those above it.
template <class Member>
const Member* find_inherited(const ClassSymbol& owner, Name name, const Member* (ClassSymbol::*declared)(Name) const) {
    absl::InlinedVector<const ClassSymbol*, 16> classes = {&owner};
    for (size_t i = 0; i < classes.size() && i < limits::nesting_depth; ++i) {
        const ClassSymbol& current = *classes[i];
        if (const Member* member = (current.*declared)(name)) {
            if (is_inherited_by(*member, owner)) return member;
            continue;
        }
        if (!current.details->loader->resolve(current, ClassLoader::Parents)) continue;
        for (const ClassSymbol* parent : current.details->parents) {
            if (parent && std::ranges::find(classes, parent) == classes.end()) classes.push_back(parent);
        }
    }
    return nullptr;
}

void find_imported_field(const FileScope& file, Name name, VariableMatch& match) {
    bool may_be_imported = false;
    for (const auto& [member, owner] : file.static_imports()) {
        if (member && member != name) continue;
        const FieldSymbol* field = owner ? find_field(*owner, name) : nullptr;
        if (field && field->is_static() && !field->has(Flag::Private) &&
            (field->has(Flag::Public) || field->owner->package == file.package())) {
            match.field = field;
            match.holder = owner;
            return;
        }
        if (owner && !may_have_unknown_members(*owner)) continue;
        may_be_imported = true;
        if (member) break;
    }
    match.may_be_hidden |= may_be_imported;
}

}  // namespace

const ClassSymbol* find_member_class(const ClassSymbol& owner, Name name) {
    return find_inherited(owner, name, &ClassSymbol::member_class);
}

const FieldSymbol* find_field(const ClassSymbol& owner, Name name) {
    return find_inherited(owner, name, &ClassSymbol::field);
}

const FieldSymbol* find_static_field(const ClassSymbol& owner, Name name, const Scope& scope) {
    const FieldSymbol* field = find_field(owner, name);
    return field && !is_accessible(*field, &owner, scope) && find_member_class(owner, name) ? nullptr : field;
}

const MethodSymbol* find_same_signature(Types& types, std::span<const MethodSymbol* const> methods, Name name,
                                        TypeList parameters) {
    auto same_erasure = [&](const Type* a, const Type* b) { return types.is_same_erasure(a, b); };
    auto found = std::ranges::find_if(methods, [&](const MethodSymbol* method) {
        return method->name == name && method->arity == parameters.size() &&
               std::ranges::equal(method->type().parameters, parameters, same_erasure);
    });
    return found == methods.end() ? nullptr : *found;
}

bool is_inherited_by(const Symbol& member, const ClassSymbol& heir) {
    if (member.owner == &heir || member.has(Flag::Public | Flag::Protected)) return true;
    return !member.has(Flag::Private) && member.owner->package == heir.package;
}

bool may_have_unknown_members(const ClassSymbol& symbol) {
    return symbol.has_unknown_ancestor() || std::ranges::any_of(symbol.ancestors(), [](const ClassSymbol* ancestor) {
               return ancestor->may_have_unlisted_members();
           });
}

bool is_accessible(const Symbol& member, const ClassSymbol* receiver, const Scope& scope) {
    if (member.has(Flag::Public)) return true;
    const ClassSymbol* here = scope.enclosing_class;
    if (member.has(Flag::Private)) return here && &here->top_level() == &member.owner->top_level();
    if (member.owner->package == scope.file->package()) return true;
    if (!member.has(Flag::Protected)) return false;
    for (; here; here = here->owner) {
        if (!here->is_subclass_of(member.owner) || here->is_interface()) continue;
        if (member.is_static() || !receiver || receiver->is_subclass_of(here)) return true;
    }
    return false;
}

VariableMatch find_variable(const Scope& scope, Name name) {
    VariableMatch match;
    for (const Scope* link = &scope; link; link = link->parent) {
        if (link->kind == Scope::LocalVariable && link->name == name) {
            match.local = link;
            return match;
        }
        if (link->kind != Scope::ClassBody) continue;
        match.field = find_field(*link->symbol, name);
        if (match.field) {
            match.holder = link->symbol;
            return match;
        }
        match.may_be_hidden |= link->symbol->has_unknown_ancestor();
    }
    find_imported_field(*scope.file, name, match);
    return match;
}

}  // namespace flowlens
