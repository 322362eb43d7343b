#pragma once

#include "analysis/ide/hover.h"
#include "analysis/workspace/program.h"

// The kinds of hover that `hover_at` chooses between, and the wording that they share.
namespace flowlens {

Hover local_hover(const NameCursor& cursor, LocalId local, const std::stop_token& stop);
Hover call_hover(const NameCursor& cursor, NodeId call, const std::stop_token& stop);

/// `int x`, or `var x` where nothing is known of the type.
std::string variable_text(const Type* type, Name name);
/// `int A.area(int side)`. A library has no names for the parameters.
std::string method_heading(const Snapshot& snapshot, const MethodSymbol& method);
/// Appends ` = 42` to the hover's code, and says where the value came from.
void show_value(Hover& hover, const NameCursor& cursor, const KnownValue& value);
/// The start of the symbol's documentation comment, unless another server shows it.
void add_documentation(Hover& hover, const Snapshot& snapshot, const Symbol& symbol);
/// What a call of the method does for its caller, if the summaries tell.
void add_summary(Hover& hover, const Snapshot& snapshot, const CallInfo& call, const std::stop_token& stop);
/// The place, as a link: `line 7` or `Main.java:7`.
void link_to(RichLine& line, const PlacedCode& from, Place place);
/// A node's source on one line, shortened.
std::string source_excerpt(const Snapshot& snapshot, NodeRef node);

}  // namespace flowlens
