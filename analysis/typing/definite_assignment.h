// Definite assignment (JLS 16). It is defined on syntax, so it follows paths that no execution takes, such as that
// from an empty try to its catch. Whatever is unknown counts in favour of the code.
#pragma once

#include <span>
#include <vector>

#include "analysis/typing/typed_body.h"

namespace flowlens {

/// A turn in the control flow that leads past an assignment.
struct Bypass {
    enum class Way : uint8_t {
        None,
        /// Of a condition.
        True,
        False,
        /// Of a for-each's iterable.
        NoElements,
        /// Of a switch's selector.
        NoCase,
        /// Of a Case.
        CaseTaken,
        /// Of a Catch's parameter, or a finally Block.
        Exception,
        /// Of a Break or Continue.
        Jump,
    };
    Way way = Way::None;
    NodeId node;
};

/// A read of a local or blank final field where it is not definitely assigned.
struct UnassignedRead {
    /// An Identifier, or the Select of `this.x`.
    NodeId node;
    /// How control gets past an assignment to the variable, if there is such an assignment.
    Bypass bypass;
};

/// As in javac, a variable counts as assigned after such a read, to the end of the enclosing lambda or class body.
std::vector<UnassignedRead> unassigned_reads(const TypedBody& typed, const ParsedFile& file);

/// The locals that some read would find unassigned if the given Declarators had no value and the given Assigns and
/// Increments were gone. Sorted.
std::vector<LocalId> unassigned_without(const TypedBody& typed, std::span<const NodeId> stores);

}  // namespace flowlens
