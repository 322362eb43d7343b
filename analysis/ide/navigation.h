// Go to Definition and Go to Implementation.
#pragma once

#include <optional>
#include <vector>

#include "analysis/ide/cursor.h"
#include "analysis/ide/library_sources.h"

namespace flowlens {

/// Where the name is declared: for a call, the method that the compiler picks. None for a library's symbol.
std::optional<Place> find_definition(const NameCursor& cursor);
/// The library's class, method or field that the name means. None for a symbol of the workspace.
std::optional<LibrarySymbol> library_symbol_at(const NameCursor& cursor);
/// The class of a variable's type, of a method's result, or of an array's elements; null if there is none.
const ClassSymbol* find_type_definition(const NameCursor& cursor);

/// On a call, every method and lambda that it may run, with an implicit one at its class or record component. On a
/// method, those that override it. On a type, its subtypes.
std::vector<Place> find_implementations(const NameCursor& cursor, const std::stop_token& stop = {});

/// The methods that override `method`, and the lambdas and record components that implement it.
std::vector<Place> implementations_of(const Snapshot& snapshot, const MethodSymbol& method,
                                      const std::stop_token& stop);

/// The field of the record component that an implicit accessor, or a compact constructor's parameter, stands for.
const FieldSymbol* record_component(const PlacedCode& code, const Binding& binding);

}  // namespace flowlens
