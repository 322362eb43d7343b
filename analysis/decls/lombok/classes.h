// What Lombok does to the declarations of classes. The class loader asks here as it makes their symbols.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/decls/types.h"

namespace flowlens::lombok {

/// What a member class is for, whether Lombok declares it or only fills in one that is written.
enum class Role : uint8_t { None, Builder, SuperBuilder, SuperBuilderImpl, FieldNames };

/// Kept for each class that Lombok has a part in.
struct ClassInfo {
    Role role = Role::None;
    /// The List of the TypeParameters that a builder repeats.
    NodeId type_parameters;
    bool generates_code = false;
    /// It takes methods from other classes, of which the build may have other versions.
    bool delegates = false;

    // These are final once its members are loaded.
    /// Something is not understood, or a class is missing, so there may be more than is listed.
    bool may_lack_members = false;
    bool may_lack_constructors = false;
};

/// Null if Lombok does nothing to the class, whose Details must have their tree and scope.
ClassInfo* class_info(const ClassSymbol& symbol);

/// The flags that Lombok adds to a Class by its own annotations.
uint32_t added_class_flags(const FileScope& file, const Tree& tree, NodeId node, bool is_nested);
/// The flags of a Variables, Method or Class in `owner`, once Lombok has changed them.
uint32_t member_flags(const ClassSymbol& owner, NodeId declaration, uint32_t flags);

struct NestedClass {
    std::string name;
    uint32_t flags = 0;
    ClassInfo info;
};
/// The member classes that Lombok declares in a class, unless they are written.
std::vector<NestedClass> nested_classes(const ClassSymbol& owner);
/// Tells a member class, written or generated, what Lombok uses it for.
void give_role(const ClassSymbol& nested, const ClassInfo& info);

// The header of a class that Lombok declares.
std::vector<Name> type_parameter_names(const ClassSymbol& generated);
void set_bounds(Types& types, const ClassSymbol& generated, std::span<Type* const> variables);
/// Null if it is missing.
const ClassSymbol* superclass_of(const ClassSymbol& generated);
const Type* supertype_of(Types& types, const ClassSymbol& generated);

/// Adds the fields and methods that Lombok generates to those that are written. Needs the loader's lock.
void add_members(const ClassSymbol& symbol, std::vector<const FieldSymbol*>& fields,
                 std::vector<const MethodSymbol*>& methods);

}  // namespace flowlens::lombok
