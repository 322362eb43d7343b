// Which method overrides which (JLS 8.4.8), and which one runs for a given receiver.
#pragma once

#include <vector>

#include "analysis/decls/symbols.h"

namespace flowlens {

/// Whether `method` is `other`, or overrides or implements it as a member of `from`, which inherits or declares
/// both. Generic and package-private methods follow JLS 8.4.8.1, directly or through a method between them.
bool overrides(const MethodSymbol& method, const MethodSymbol& other, const ClassSymbol& from);

/// Whether two methods of one name take the same parameters as members of `from` (JLS 8.4.2), in either order.
bool have_same_parameters(const MethodSymbol& left, const MethodSymbol& right, const ClassSymbol& from);

/// The methods of its class's ancestors that `method` overrides.
std::vector<const MethodSymbol*> overridden_methods(const MethodSymbol& method);

/// The method that runs when `method` is called on an instance of exactly `receiver`: that of the nearest class,
/// else the most specific default. It may be abstract, implicit or a library's. Null if there is none.
const MethodSymbol* dispatch(const ClassSymbol& receiver, const MethodSymbol& method);

/// The one abstract method of a functional interface, or null.
const MethodSymbol* functional_method(const ClassSymbol& type);

}  // namespace flowlens
