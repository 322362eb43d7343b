#include "analysis/calls/icfg.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace flowlens {
namespace {

class IcfgBuilder {
public:
    IcfgBuilder(const CallGraph& graph, Icfg& icfg) : graph_(graph), icfg_(icfg) {
        for (uint32_t index = 0; index < icfg.functions.size(); ++index) index_[icfg.functions[index].ref] = index;
    }

    void build() {
        for (uint32_t function = 0; function < icfg_.functions.size(); ++function) add_function(function);
        for (const CallPlace& place : calls_) add_call_edges(place);
    }

private:
    /// The return site is the node after `node`.
    struct CallPlace {
        uint32_t node = 0;
        const Instruction* instruction = nullptr;
        std::span<const CallEdge> edges;
    };

    bool enters_graph(const CallEdge& call) const {
        return call.kind != CallEdgeKind::Callback && index_.contains(call.callee);
    }
    uint32_t last_node() const { return static_cast<uint32_t>(icfg_.nodes.size() - 1); }

    void add_function(uint32_t index) {
        Icfg::Code& code = icfg_.functions[index];
        const Function& function = *code.function;
        const std::vector<CallEdge>& calls = graph_.nodes[graph_.index.at(code.ref)].calls;
        assert(std::ranges::is_sorted(calls, {}, &CallEdge::instruction));
        // The first and the last node of each block.
        IdVector<BlockId, std::pair<uint32_t, uint32_t>> parts;
        for (BlockId block : function.blocks.ids()) {
            auto first = static_cast<uint32_t>(icfg_.nodes.size());
            add_block(index, block, calls);
            parts.add({first, last_node()});
        }
        code.entry = parts[Function::entry()].first;
        code.exit = parts[function.exit()].first;

        for (const CfgEdge& edge : function.edges) {
            auto [first, from] = parts[edge.from];
            // An exception leaves from the call, not from its empty return site.
            IdRange<InstructionId> rest = icfg_.nodes[from].instructions;
            if (edge.kind == EdgeKind::Exception && from != first && rest.first == rest.last) --from;
            icfg_.edges.push_back({from, parts[edge.to].first, IcfgEdgeKind::Local, &edge});
        }
    }

    void add_block(uint32_t index, BlockId block, const std::vector<CallEdge>& calls) {
        const Function& function = *icfg_.functions[index].function;
        IdRange<InstructionId> all = function.blocks[block].instructions;
        icfg_.nodes.push_back({index, block, 0, all});
        for (InstructionId id : all) {
            auto edges = std::ranges::equal_range(calls, id, {}, &CallEdge::instruction);
            if (std::ranges::none_of(edges, [&](const CallEdge& call) { return enters_graph(call); })) continue;
            calls_.push_back({last_node(), &function.instructions[id], {edges.begin(), edges.end()}});
            icfg_.nodes.back().instructions.last = id.index + 1;
            icfg_.nodes.push_back({index, block, icfg_.nodes.back().number + 1, {id.index + 1, all.last}});
        }
    }

    void add_call_edges(const CallPlace& place) {
        const Instruction* call = place.instruction;
        icfg_.edges.push_back({place.node, place.node + 1, IcfgEdgeKind::CallToReturn, nullptr, call});
        const MethodSymbol* declared = call->call().method;
        bool calls_implicit = declared && declared->is_constructor() && declared->has(Flag::Implicit);
        for (const CallEdge& edge : place.edges) {
            if (!enters_graph(edge)) continue;
            const Icfg::Code& callee = icfg_.functions[index_.at(edge.callee)];
            bool is_implied = calls_implicit || edge.kind == CallEdgeKind::Initializer;
            icfg_.edges.push_back({place.node, callee.entry, IcfgEdgeKind::Call, nullptr, call, is_implied});
            icfg_.edges.push_back({callee.exit, place.node + 1, IcfgEdgeKind::Return, nullptr, call, is_implied});
        }
    }

    const CallGraph& graph_;
    Icfg& icfg_;
    absl::flat_hash_map<FunctionRef, uint32_t> index_;
    std::vector<CallPlace> calls_;
};

}  // namespace

Icfg make_icfg(const ProgramSource& source, const CallGraph& graph, ForEachIndex for_each) {
    Icfg icfg;
    icfg.functions.resize(graph.nodes.size());
    for_each(graph.nodes.size(), [&](size_t index) {
        Icfg::Code& code = icfg.functions[index];
        code.ref = graph.nodes[index].function;
        code.member = source.lowered(code.ref.member);
        if (FunctionId id = code.member->function_at(code.ref.node)) code.function = &code.member->functions[id];
    });
    std::erase_if(icfg.functions, [](const Icfg::Code& code) { return !code.function; });
    IcfgBuilder(graph, icfg).build();
    return icfg;
}

}  // namespace flowlens
