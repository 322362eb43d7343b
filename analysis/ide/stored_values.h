#pragma once

#include <optional>
#include <string>

#include "analysis/ide/cursor.h"

// What hovers and hints say about a store. Its target is a Declarator, a Parameter, or the variable that is assigned.
namespace flowlens {

/// With the facts from other methods. For `x += e` and `x++` it is the new value.
std::optional<Constant> stored_value(const PlacedCode& code, NodeId target, const std::stop_token& stop);

/// Whether the store's right side is that value as a literal, so that a reader needs no help.
bool is_spelled_out(const PlacedCode& code, NodeId target, const Constant& value);

/// The value as Java source, short enough to stand inside a line.
std::string value_excerpt(const Constant& value);

}  // namespace flowlens
