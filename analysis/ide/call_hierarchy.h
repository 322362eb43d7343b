#pragma once

#include <string>
#include <vector>

#include "analysis/ide/cursor.h"
#include "analysis/ide/declared_symbols.h"

namespace flowlens {

/// A method, lambda or initializer. It is found again by `name_place`: for an implicit constructor or accessor, the
/// name of its class or record component.
struct HierarchyItem {
    std::string name;
    std::string detail;
    DeclaredKind kind = DeclaredKind::Method;
    TextRange range;
    Place name_place;
};

/// A caller or callee, and the names of the calls, which are in the caller's file.
struct HierarchyLink {
    HierarchyItem item;
    std::vector<TextRange> calls;
};

/// The method that is declared or called at the cursor; for a call of a library's method, its callees.
std::vector<HierarchyItem> hierarchy_roots(const NameCursor& cursor, const std::stop_token& stop = {});

// Both follow the methods that a call may really run, at the chosen precision, and include implied calls. A call in
// a lambda is counted for the method around it.
std::vector<HierarchyLink> incoming_calls(const Snapshot& snapshot, Place item, const std::stop_token& stop = {});
std::vector<HierarchyLink> outgoing_calls(const Snapshot& snapshot, Place item, const std::stop_token& stop = {});

}  // namespace flowlens
