#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/index/node_ref.h"
#include "analysis/index/program_source.h"

namespace flowlens {

const Tree& tree_of(const ProgramSource& source, MemberRef member);
const Node& node_of(const ProgramSource& source, NodeRef ref);
/// The node's place in its file.
TextRange range_of(const ProgramSource& source, NodeRef ref);
/// The place to show for a function or call: its name, else its first character.
TextRange name_range_of(const ProgramSource& source, NodeRef ref);
/// A Lambda or a MethodReference.
bool is_lambda(const ProgramSource& source, FunctionRef function);

/// By path, then by place.
bool comes_before(const ProgramSource& source, NodeRef one, NodeRef other);
void sort_by_place(const ProgramSource& source, std::vector<NodeRef>& nodes);
/// The last name of a written type, without its arguments; empty for any other node.
Name simple_name(const Tree& tree, NodeId type);
bool is_one_of(Name name, std::initializer_list<std::string_view> words);
/// Whether some node has that name.
bool mentions(const Tree& tree, Name name);
/// The tree that has the symbol's declaration: its file's Outline, or a Body.
const Tree& tree_of(const ProgramSource& source, const Origin& origin);
/// Whether the list has an annotation that is not just for the compiler or a null checker.
bool has_framework_annotation(const Tree& tree, NodeId annotations);
/// The arguments of a Call, ConstructorCall, New or EnumConstant.
std::span<const NodeId> arguments_of(const Tree& tree, NodeId call);
/// Whether the node is a Call, ConstructorCall, New, EnumConstant or MethodReference.
bool is_call(const Tree& tree, NodeId node);

/// The code of a method; none unless it `has_body()`.
FunctionRef function_of(const ProgramSource& source, const MethodSymbol& method);
/// The nodes of a member's functions, inner ones first.
std::vector<NodeId> functions_in(const Tree& tree);
/// For each node, the innermost function that it is in or is.
IdVector<NodeId, NodeId> enclosing_functions(const Tree& tree);
/// The class that a function is written in.
const ClassSymbol* class_of(const TypedBody& body, NodeId function);

/// The initializer blocks, field initializers and enum constants of a workspace class, in the order in which they run.
std::vector<FunctionRef> static_initializers(const ProgramSource& source, const ClassSymbol& type);
std::vector<FunctionRef> instance_initializers(const ProgramSource& source, const ClassSymbol& type);

/// A method's signature. A lambda or method reference has that of the interface method it implements, and an
/// initializer `p.A.<clinit>()` or `p.A.<instance-init>()`.
std::string function_signature(const ProgramSource& source, FunctionRef function);
/// For people: `int Geometry.area(int)`, `lambda in Main.run`, `Integer::parseInt in Main.run`.
std::string function_label(const ProgramSource& source, FunctionRef function);

}  // namespace flowlens
