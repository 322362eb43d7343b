// Which functions outside code may run: the launcher, frameworks, reflection, libraries and their clients.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "analysis/calls/cha.h"

namespace flowlens {

/// Why code outside the workspace may run a function. If there are several reasons, the first counts.
enum class EntryKind : uint8_t {
    None,
    Main,
    StaticInitializer,
    /// It has an annotation other than the compiler's own, such as `@Override`.
    Annotated,
    /// Serialization calls it, or reflection asks for it by name.
    Reflective,
    /// A public or protected member of a public class, in an open world.
    Exported,
    /// The workspace's Kotlin, Groovy, Scala or AspectJ code names it. Groovy and AspectJ can call what is private.
    Foreign,
    /// It overrides a method of a library, of an unknown type or of an exported type. It runs only on an instance.
    Callback,
    /// A library, reflection or native code could call it, though nothing shows that one does.
    Exposed,
};

std::string_view spelling(EntryKind kind);

/// It also answers for implicit methods, such as a public class's default constructor.
EntryKind entry_kind(const Cha& cha, const MethodSymbol& method);

struct EntryPoint {
    /// None for an implicit constructor.
    FunctionRef function;
    /// Null for an initializer.
    const MethodSymbol* method = nullptr;
    EntryKind kind = EntryKind::None;
};

/// The workspace's entry points, without the kinds Callback and Exposed: by path, then by class.
std::vector<EntryPoint> entry_points(const Cha& cha);

/// The workspace's methods with a body that outside code may call on an instance of exactly `type`, through a
/// library's, an unknown or an exported supertype.
std::vector<const MethodSymbol*> callbacks(const Cha& cha, const ClassSymbol& type);

/// Whether some code lists the class's members, or asks for one by a computed name.
bool is_searched_by_reflection(const Cha& cha, const ClassSymbol& type);
bool may_be_serializable(const ClassSymbol& type);

}  // namespace flowlens
