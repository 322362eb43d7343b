// Finds the tree, the node and the text that a NodeRef points to, and puts NodeRefs in the order of the source.
#pragma once

#include <vector>

#include "analysis/index/node_ref.h"
#include "analysis/index/program_source.h"

namespace flowlens {

const Tree& tree_of(const ProgramSource& source, MemberRef member);
/// The tree that has the symbol's declaration: its file's Outline, or a Body.
const Tree& tree_of(const ProgramSource& source, const Origin& origin);
const Node& node_of(const ProgramSource& source, NodeRef ref);
/// The node's place in its file.
TextRange range_of(const ProgramSource& source, NodeRef ref);
/// The place to show for a function or call: its name, else its first character.
TextRange name_range_of(const ProgramSource& source, NodeRef ref);

/// Orders by the path of the file, then by the place in it.
bool comes_before(const ProgramSource& source, NodeRef one, NodeRef other);
/// Sorts by `comes_before`, and removes repeats.
void sort_by_place(const ProgramSource& source, std::vector<NodeRef>& nodes);

}  // namespace flowlens
