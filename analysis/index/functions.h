// Finds the functions of members and classes. A function is code that runs as a unit: see FunctionRef.
#pragma once

#include <vector>

#include "analysis/index/function_names.h"
#include "analysis/index/locations.h"
#include "analysis/index/node_ref.h"
#include "analysis/index/program_source.h"
#include "analysis/index/syntax_facts.h"

namespace flowlens {

/// Whether the function is a Lambda or a MethodReference.
bool is_lambda(const ProgramSource& source, FunctionRef function);
/// Whether a member of `owner` that is not a method runs when the class is initialized, rather than an instance.
bool is_static_initializer(const Tree& tree, NodeId member, const ClassSymbol& owner);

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

}  // namespace flowlens
