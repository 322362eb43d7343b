#include "analysis/calls/exports.h"

#include <algorithm>

#include "analysis/decls/foreign_sources.h"
#include "analysis/decls/overriding.h"

namespace flowlens {
namespace {

bool is_visible_outside(const ClassSymbol& type) {
    return !type.is_local && type.has(Flag::Public | Flag::Protected) &&
           (!type.owner || is_visible_outside(*type.owner));
}

}  // namespace

bool Exports::is_named_by_foreign_code(Name name) const {
    return name && hierarchy_.source().declarations()->foreign().mentions(name);
}

bool Exports::is_used_by_foreign_code(const ClassSymbol& type) const {
    if (hierarchy_.source().declarations()->foreign().empty() || type.is_local || type.has(Flag::Private)) return false;
    // A lambda implements an interface without naming it.
    return is_named_by_foreign_code(type.name) || (type.is_interface() && functional_method(type));
}

bool Exports::outside_can_override(const MethodSymbol* method) const {
    if (!method) return true;
    if (method->has(Flag::Final)) return false;
    return method->has(Flag::Public | Flag::Protected) || is_named_by_foreign_code(method->name);
}

bool Exports::is_exported(const ClassSymbol& type) const {
    if (!type.in_workspace() || is_used_by_foreign_code(type)) return true;
    if (world_ == World::Closed || type.is_local || !type.has(Flag::Public | Flag::Protected)) return false;
    if (!type.owner || is_exported(*type.owner)) return true;
    // A public class passes on the member classes that it inherits.
    return std::ranges::any_of(hierarchy_.subtypes(*type.owner),
                               [](const ClassSymbol* subtype) { return is_visible_outside(*subtype); });
}

bool Exports::is_extensible_outside(const ClassSymbol& type) const {
    if (!is_exported(type) || type.has(Flag::Final | Flag::Enum | Flag::Record)) return false;
    // Such code may be in the class's own package, and a sealed class may permit it.
    if (type.in_workspace() && is_used_by_foreign_code(type)) {
        auto is_visible = [](const MethodSymbol* made) { return !made->has(Flag::Private); };
        if (type.is_interface() || std::ranges::any_of(type.constructors(), is_visible)) return true;
    }
    if (type.has(Flag::Sealed)) return false;
    if (type.is_interface() || type.may_have_unseen_members()) return true;
    return std::ranges::any_of(type.constructors(),
                               [](const MethodSymbol* made) { return made->has(Flag::Public | Flag::Protected); });
}

}  // namespace flowlens
