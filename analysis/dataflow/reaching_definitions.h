#pragma once

#include <vector>

#include "analysis/dataflow/solver.h"

namespace flowlens {

using DefinitionId = Id<struct DefinitionTag>;

struct VarDefinition {
    VarId variable;
    /// None for the definition at the entry: an input's value, or the dummy that stands for "not assigned yet".
    InstructionId instruction;
};

/// A definition reaches a point if some path leads there from it without another definition of its variable.
class ReachingDefinitions {
public:
    using Fact = BitSet<DefinitionId>;
    static constexpr auto direction = Direction::Forward;

    /// Follows the definitions of these variables alone.
    ReachingDefinitions(const Function& function, IdRange<VarId> tracked);

    Fact top() const { return Fact(definitions_.size()); }
    Fact boundary() const;
    static bool meet(Fact& into, const Fact& other) { return into.add_all(other); }
    void transfer(const Instruction& instruction, Fact& reaching) const;

    const VarDefinition& operator[](DefinitionId id) const { return definitions_[id]; }
    size_t size() const { return definitions_.size(); }

private:
    const Function& function_;
    IdRange<VarId> tracked_;
    /// The definitions of one variable are adjacent, and the one at the entry comes first.
    IdVector<DefinitionId, VarDefinition> definitions_;
    std::vector<IdRange<DefinitionId>> of_variable_;
    IdVector<InstructionId, DefinitionId> of_instruction_;
};

struct ReachingStores {
    /// The `target`s of the stores, in the order of the source.
    std::vector<NodeId> targets;
    /// The value from the entry arrives too: an argument or capture, or for any other local no value at all.
    bool from_entry = false;
};

/// What reaches the read of a local at an Identifier, joined over the copies of finally blocks.
ReachingStores stores_reaching(const Function& function, NodeId read);

}  // namespace flowlens
