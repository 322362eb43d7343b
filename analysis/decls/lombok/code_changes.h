// What Lombok changes in the code that is written. The typer asks here.
#pragma once

#include <optional>
#include <string>

#include "analysis/decls/file_scope.h"

namespace flowlens::lombok {

/// `@Getter(lazy = true)` moves the initializer of the Variables into the getter, and makes it an AtomicReference.
bool is_lazy_field(const FileScope& file, const Tree& tree, NodeId variables);

/// Whether the local Variables have `@Cleanup`, and if so the name of the method that it calls.
std::optional<std::string> cleanup_method(const FileScope& file, const Tree& tree, NodeId variables);

/// Lombok's `val` and `var` stand for the type of a local's value.
bool is_placeholder_type(const FileScope& file, const Type* written);

/// Whether `@ExtensionMethod` may turn `receiver.name(…)` into a call of a static method.
bool may_be_extension_method(const Scope& scope, Name name);
/// Whether a local class that is a `@Helper` may take the call `name(…)`.
bool may_be_helper_method(const Scope& scope, Name name);

/// Whether generated code may call the method: it is a constructor, has `@Builder`, is a builder's, or takes no
/// arguments, as the getters that `toString` and `equals` call.
bool may_call(const MethodSymbol& method);

/// Whether Lombok may give the class itself a field or method that is not listed.
bool may_add_unlisted_member(const ClassSymbol& symbol);
bool may_add_unlisted_constructor(const ClassSymbol& symbol);
/// Whether the lack of a member of this name proves nothing, though the listed ones can be relied on. Lombok's own
/// helpers, which have a `$` in their names, are not listed; and a class that delegates to a library may get more
/// methods from the version that the build has.
bool may_have_undeclared(const ClassSymbol& symbol, Name name);

}  // namespace flowlens::lombok
