// What the methods of libraries do with objects. Their code is never read, so this is told by their names.

#pragma once

#include <optional>

#include "analysis/pointsto/constraints.h"

namespace flowlens::pointsto {

/// What a method outside the workspace does with what it is given. The default is to keep all of it, and to return
/// anything that was ever kept.
struct LibraryEffect {
    enum Use : uint8_t {
        /// It is at most printed, hashed or compared.
        Read,
        Kept,
        /// Reflection may use all its fields and methods.
        Exposed,
        /// It, or a copy of it, is the result.
        Returned,
    };
    Use receiver = Kept;
    Use arguments = Kept;
    /// The result is the receiver's class, from which a library can get an enum's constants.
    bool returns_class = false;
    /// The result may be an instance of any class.
    bool returns_unknown = false;
    /// The library is not the JDK's core, so there is no telling what it makes by reflection.
    bool may_reflect = false;
};

/// Also for a native method, and one whose code was skipped.
LibraryEffect library_effect(const MethodSymbol& method);

/// A collection, map, iterator, Optional, stream or the like, whose contents are followed.
bool is_container(const ClassSymbol& type);
/// `Class.forName` and `ClassLoader.loadClass`.
bool finds_class_by_name(const MethodSymbol& method);
/// `Class.getMethod`, `getDeclaredFields` and the like.
bool finds_members(const MethodSymbol& method);

/// The model of a container's method, or of a static helper such as `Collections.sort`. None for any other method.
std::optional<FunctionConstraints> model_container_method(const MethodSymbol& method);

}  // namespace flowlens::pointsto
