// What code outside the workspace can name, extend and override: a library's clients in an open world, and the
// workspace's own Kotlin, Groovy, Scala and AspectJ code in either world.
#pragma once

#include "analysis/calls/options.h"
#include "analysis/index/class_hierarchy.h"

namespace flowlens {

class Exports {
public:
    Exports(const ClassHierarchy& hierarchy, World world) : hierarchy_(hierarchy), world_(world) {}

    World world() const { return world_; }
    /// Whether outside code can name the class: it is a library's, another JVM language uses it, or it is public and
    /// the world is open.
    bool is_exported(const ClassSymbol& type) const;
    /// Whether outside code can extend exactly this class or interface.
    bool is_extensible_outside(const ClassSymbol& type) const;
    /// Whether an outside subclass, if there is one, can override the method. Null stands for an unknown method.
    bool outside_can_override(const MethodSymbol* method) const;
    /// Whether the workspace's Kotlin, Groovy, Scala or AspectJ code may use a class or member of that name.
    bool is_named_by_foreign_code(Name name) const;

private:
    bool is_used_by_foreign_code(const ClassSymbol& type) const;

    const ClassHierarchy& hierarchy_;
    World world_;
};

}  // namespace flowlens
