#include "analysis/typing/candidates.h"

#include <algorithm>

#include "analysis/decls/lombok/code_changes.h"
#include "analysis/decls/member_lookup.h"
#include "analysis/decls/overriding.h"

namespace flowlens {
namespace {

/// Of two inherited methods with the same parameters, whether the one found later is the one to call.
bool supersedes(Types& types, const Candidate& later, const Candidate& earlier) {
    const MethodSymbol &method = *later.method, &other = *earlier.method;
    if (!other.owner->is_interface() && !other.has(Flag::Abstract)) {
        // An interface may declare Object's methods again.
        return method.owner->is_interface() && !other.owner->superclass() && later.site->symbol->is_interface();
    }
    if (method.owner->is_subclass_of(other.owner)) return true;
    if (other.owner->is_subclass_of(method.owner)) return false;
    auto result = [&](const Candidate& candidate) {
        return erased_class(
            types.as_member_of(candidate.site, *candidate.method->owner, candidate.method->type().result));
    };
    const ClassSymbol *ours = result(later), *theirs = result(earlier);
    return ours && theirs && ours != theirs && ours->is_subclass_of(theirs);
}

/// Only the first `rivals` of those found come from other classes, and so may be the same method.
void add_candidate(Types& types, Candidates& found, size_t rivals, Candidate candidate) {
    for (Candidate& earlier : std::span(found.methods.data(), rivals)) {
        if (earlier.method->owner == candidate.method->owner && earlier.method != candidate.method) continue;
        if (!have_same_parameters(*earlier.method, *candidate.method, *candidate.site->symbol)) continue;
        if (earlier.method != candidate.method && supersedes(types, candidate, earlier)) earlier = candidate;
        return;
    }
    found.methods.push_back(candidate);
}

void add_members(Types& types, Candidates& found, const Type* site, Name name, const Scope& scope, Through through) {
    const ClassSymbol& symbol = *site->symbol;
    found.is_partial |= may_have_unknown_members(symbol);
    for (const ClassSymbol* ancestor : symbol.ancestors()) {
        size_t rivals = found.methods.size();
        for (const MethodSymbol* method : ancestor->methods(name)) {
            if (ancestor != &symbol && ancestor->is_interface() && method->is_static()) continue;
            if (is_inherited_by(*method, symbol) &&
                is_accessible(*method, through == Through::Super ? nullptr : &symbol, scope)) {
                add_candidate(types, found, rivals, {method, site});
            } else {
                found.has_inaccessible = true;
            }
        }
    }
}

void add_imported(Types& types, Candidates& found, Name name, const Scope& scope) {
    for (const auto& [member, owner] : scope.file->static_imports()) {
        if (member && member != name) continue;
        if (!owner) {
            found.is_partial = true;
            continue;
        }
        Candidates imported;
        add_members(types, imported, owner->raw_type(), name, scope, Through::Instance);
        found.is_partial |= imported.is_partial;
        found.has_inaccessible |= imported.has_inaccessible;
        for (const Candidate& candidate : imported.methods) {
            if (!candidate.method->is_static()) continue;
            auto hides_it = [&](const Candidate& other) {
                return have_same_parameters(*other.method, *candidate.method, *owner);
            };
            if (std::ranges::any_of(found.methods, hides_it)) continue;
            found.methods.push_back(candidate);
            found.receiver = candidate.site;
        }
    }
}

}  // namespace

Candidates member_methods(Types& types, const Type* receiver, Name name, const Scope& scope, Through through) {
    Candidates found{.receiver = receiver};
    for (const Type* bound : types.upper_bounds(receiver)) {
        if (bound->is(TypeKind::Array)) {
            // An array makes Object's `clone` public.
            for (const MethodSymbol* method : types.object()->symbol->methods(name))
                found.methods.push_back({method, types.object()});
        } else if (bound->symbol) {
            add_members(types, found, bound, name, scope, through);
        } else {
            found.is_partial = true;
        }
    }
    return found;
}

Candidates visible_methods(Types& types, Name name, const Scope& scope) {
    Candidates found;
    for (const ClassSymbol* around = scope.enclosing_class; around; around = around->owner) {
        add_members(types, found, around->type(), name, scope, Through::Super);
        if (found.methods.empty()) continue;
        found.receiver = around->type();
        return found;
    }
    add_imported(types, found, name, scope);
    if (found.methods.empty() && scope.enclosing_class) found.receiver = scope.enclosing_class->type();
    return found;
}

Candidates constructors_of(const Type* type, const Scope& scope, Through through) {
    Candidates found{.receiver = type,
                     .is_partial = !type->symbol || type->symbol->may_have_unlisted_members() ||
                                   lombok::may_add_unlisted_constructor(*type->symbol)};
    if (!type->symbol) return found;
    for (const MethodSymbol* constructor : type->symbol->constructors()) {
        bool is_visible = constructor->has(Flag::Protected)
                              ? through == Through::Super || type->symbol->package == scope.file->package()
                              : is_accessible(*constructor, nullptr, scope);
        if (is_visible) found.methods.push_back({constructor, type});
        found.has_inaccessible |= !is_visible;
    }
    return found;
}

}  // namespace flowlens
