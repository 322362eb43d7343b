// The classes directly above and below a class.
#pragma once

#include <vector>

#include "analysis/ide/cursor.h"
#include "analysis/ide/declared_symbols.h"

namespace flowlens {

/// The class that the cursor names. On a method's declaration it is the method's class, and on a variable its type.
const ClassSymbol* hierarchy_class_at(const NameCursor& cursor);
/// The workspace's class for which `place_of` gives that place, or null.
const ClassSymbol* class_declared_at(const Snapshot& snapshot, Place place);

/// The superclass first. Unknown ones are left out, and so is Object for an interface.
std::vector<const ClassSymbol*> direct_supertypes(const ClassSymbol& type);
/// The workspace's classes that extend or implement it, directly or through classes of libraries alone.
std::vector<const ClassSymbol*> nearest_subtypes(const Snapshot& snapshot, const ClassSymbol& type);

DeclaredKind class_kind(const ClassSymbol& type);

}  // namespace flowlens
