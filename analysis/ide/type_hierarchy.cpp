#include "analysis/ide/type_hierarchy.h"

#include <algorithm>

#include "analysis/ide/navigation.h"
#include "analysis/workspace/program.h"

namespace flowlens {

const ClassSymbol* hierarchy_class_at(const NameCursor& cursor) {
    if (const ClassSymbol* type = cursor.named_class()) return type;
    const MethodSymbol* method = cursor.code.typed().method(cursor.node);
    return method && cursor.syntax().kind == Kind::Method ? method->owner : find_type_definition(cursor);
}

const ClassSymbol* class_declared_at(const Snapshot& snapshot, Place place) {
    const ClassHierarchy& hierarchy = snapshot.program().hierarchy();
    for (MemberId member : {MemberId(), snapshot.parsed(place.file).member_at(place.range.end)}) {
        for (const ClassSymbol* type : hierarchy.classes_in({place.file, member})) {
            if (place_of(snapshot, *type) == place) return type;
        }
    }
    return nullptr;
}

std::vector<const ClassSymbol*> direct_supertypes(const ClassSymbol& type) {
    std::vector<const ClassSymbol*> classes;
    for (const Type* supertype : type.supertypes()) {
        const ClassSymbol* above = erased_class(supertype);
        if (above && (above->is_interface() || !type.is_interface())) classes.push_back(above);
    }
    return classes;
}

std::vector<const ClassSymbol*> nearest_subtypes(const Snapshot& snapshot, const ClassSymbol& type) {
    auto leads_to_type = [&](const ClassSymbol* above) {
        if (above->in_workspace()) return above == &type;
        // Two modules may have different versions of a library.
        return std::ranges::count(above->ancestors(), type.binary_name, &ClassSymbol::binary_name) > 0;
    };
    std::vector<const ClassSymbol*> classes = snapshot.program().hierarchy().subtypes(type);
    std::erase_if(classes, [&](const ClassSymbol* below) {
        return below == &type || std::ranges::none_of(direct_supertypes(*below), leads_to_type);
    });
    sort_symbols(snapshot, classes);
    return classes;
}

DeclaredKind class_kind(const ClassSymbol& type) {
    if (type.is_interface()) return DeclaredKind::Interface;
    if (type.has(Flag::Enum)) return DeclaredKind::Enum;
    return type.has(Flag::Record) ? DeclaredKind::Record : DeclaredKind::Class;
}

}  // namespace flowlens
