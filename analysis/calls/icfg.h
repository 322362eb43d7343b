// The interprocedural control-flow graph (ICFG), for `dump icfg` and the panel.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "analysis/calls/call_graph.h"
#include "analysis/ir/member_ir.h"

namespace flowlens {

enum class IcfgEdgeKind : uint8_t {
    /// An edge of one function's CFG.
    Local,
    /// From a call to a callee's entry. It carries the arguments.
    Call,
    /// From a callee's exit to the return site. It carries the result.
    Return,
    /// From a call to its return site. It carries the caller's locals, and kills the call's left side.
    CallToReturn,
};

/// The CFGs of a call graph's functions, joined at the calls between them.
struct Icfg {
    struct Code {
        FunctionRef ref;
        std::shared_ptr<const MemberIr> member;
        const Function* function = nullptr;
        /// Into `nodes`.
        uint32_t entry = 0;
        uint32_t exit = 0;
    };
    /// A basic block is cut after each call with a callee in the graph. The next part, maybe empty, is the return site.
    struct Part {
        /// Into `functions`.
        uint32_t function = 0;
        BlockId block;
        /// Counts the block's parts, from 0.
        uint32_t number = 0;
        IdRange<InstructionId> instructions;
    };
    struct Edge {
        uint32_t from = 0;
        uint32_t to = 0;
        IcfgEdgeKind kind = IcfgEdgeKind::Local;
        /// The CFG's edge, if it is Local, and the call's instruction otherwise.
        const CfgEdge* local = nullptr;
        const Instruction* call = nullptr;
        /// For Call and Return: the callee is an initializer, or a constructor that an implicit one calls. It is not
        /// the call's own target, and takes no arguments.
        bool is_implied = false;
    };

    std::vector<Code> functions;
    std::vector<Part> nodes;
    std::vector<Edge> edges;
};

Icfg make_icfg(const ProgramSource& source, const CallGraph& graph, ForEachIndex for_each);

}  // namespace flowlens
