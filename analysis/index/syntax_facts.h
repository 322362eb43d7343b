// Small tests of names, calls and annotations that need only a syntax tree, and no types.
#pragma once

#include <initializer_list>
#include <span>
#include <string_view>

#include "analysis/syntax/parsed_file.h"

namespace flowlens {

/// The last name of a written type, without its arguments; empty for any other node.
Name simple_name(const Tree& tree, NodeId type);
bool is_one_of(Name name, std::initializer_list<std::string_view> words);
/// Whether some node of the tree has that name.
bool mentions(const Tree& tree, Name name);
/// Whether the list has an annotation that is not just for the compiler or a null checker.
bool has_framework_annotation(const Tree& tree, NodeId annotations);
/// The arguments of a Call, ConstructorCall, New or EnumConstant.
std::span<const NodeId> arguments_of(const Tree& tree, NodeId call);
/// Whether the node is a Call, ConstructorCall, New, EnumConstant or MethodReference.
bool is_call(const Tree& tree, NodeId node);

}  // namespace flowlens
