#include "analysis/views/graph_view.h"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "analysis/calls/icfg.h"
#include "analysis/ir/print.h"
#include "analysis/views/method_view.h"
#include "analysis/workspace/program.h"

namespace flowlens {
namespace {

constexpr size_t most_drawn_callees = 60;
constexpr size_t most_drawn_callers = 20;
constexpr size_t most_drawn_cfgs = 12;

Place name_place(const ProgramSource& source, NodeRef node) {
    if (!node) return {};
    return {node.member.file, name_range_of(source, node)};
}

GraphView::Method view_function(const ProgramSource& source, const CallGraphNode& node) {
    FunctionRef function = node.function;
    return {function_label(source, function), function_signature(source, function), name_place(source, function),
            is_lambda(source, function) ? "lambda" : "method", spelling(node.entry)};
}

void add_graph_notes(const Program& program, const CallGraph& graph, GraphView& view) {
    if (graph.cut_off) view.notes.emplace_back("There are more callees than are shown.");
    if (std::ranges::any_of(graph.nodes, &CallGraphNode::fell_back)) {
        Precision precision = program.options().precision;
        view.notes.push_back(program.solution(precision)
                                 ? "Calls in code that no entry point reaches are resolved by CHA."
                                 : fmt::format("{} ran out of steps, so this is CHA's answer.", spelling(precision)));
    }
}

void add_method_node(GraphView& view, GraphView::Method method) {
    view.nodes.push_back({method.kind, method.label, static_cast<uint32_t>(view.methods.size()), method.place});
    view.methods.push_back(std::move(method));
}

class IcfgViewer {
public:
    IcfgViewer(const ProgramSource& source, const Icfg& icfg) : source_(source), icfg_(icfg) {}

    GraphView::Node node(const Icfg::Part& part) const {
        const Icfg::Code& code = icfg_.functions[part.function];
        const Function& function = *code.function;
        GraphView::Node node{"block", block_name(function, part.block), part.function};
        if (part.number > 0) node.label += fmt::format(".{}", part.number);
        for (InstructionId id : part.instructions) {
            const Instruction& instruction = function.instructions[id];
            Place place;
            if (instruction.node)
                place = {code.ref.member.file, range_of(source_, {code.ref.member, instruction.node})};
            node.lines.push_back({instruction_text(function, instruction), place});
        }
        if (!node.lines.empty()) node.place = node.lines.front().place;
        if (part.block == Function::entry() || part.block == function.exit()) {
            node.kind = part.block == Function::entry() ? "entry" : "exit";
            node.place = name_place(source_, code.ref);
        }
        return node;
    }

    GraphView::Edge edge(const Icfg::Edge& edge) const {
        if (edge.local) {
            return {edge.from,
                    edge.to,
                    name_of(edge.local->kind),
                    local_label(function_at(edge.from), *edge.local),
                    {},
                    edge.local->switched_off};
        }
        uint32_t in_caller = edge.kind == IcfgEdgeKind::Return ? edge.to : edge.from;
        const Function& caller = function_at(in_caller);
        Place place = name_place(source_, {caller.typed->ref, edge.call->node});
        std::string result = edge.call->result && !edge.is_implied ? variable_name(caller, edge.call->result) : "";
        switch (edge.kind) {
            case IcfgEdgeKind::Call: return {edge.from, edge.to, "call", bindings(edge), place};
            case IcfgEdgeKind::Return:
                return {edge.from, edge.to, "return", result.empty() ? "" : result + " = result", place};
            default: return {edge.from, edge.to, "call-to-return", result.empty() ? "" : "kills " + result, place};
        }
    }

private:
    const Function& function_at(uint32_t node) const { return *icfg_.functions[icfg_.nodes[node].function].function; }

    static std::string local_label(const Function& function, const CfgEdge& edge) {
        if (edge.kind == EdgeKind::Next) return {};
        if (edge.kind != EdgeKind::Case) return std::string(name_of(edge.kind));
        return "case " + operand_text(function, function.code(edge.from).back().operand(edge.label));
    }

    /// `x = a, y = 3`
    std::string bindings(const Icfg::Edge& edge) const {
        const Function& callee = function_at(edge.to);
        auto arguments = edge.call->arguments();
        if (edge.is_implied || arguments.size() != callee.parameters.size()) return {};
        std::vector<std::string> bound;
        bound.reserve(arguments.size());
        for (size_t position = 0; position < arguments.size(); ++position) {
            bound.push_back(variable_name(callee, callee.parameters[position]) + " = " +
                            operand_text(function_at(edge.from), arguments[position]));
        }
        return absl::StrJoin(bound, ", ");
    }

    const ProgramSource& source_;
    const Icfg& icfg_;
};

/// Adds the callers, each with only its calls of the function.
void add_callers(const Program& program, FunctionRef function, CallGraph& graph, std::vector<std::string>& notes,
                 const std::stop_token& stop) {
    size_t added = 0;
    for (CallRef call : program.callers(function, stop).calls) {
        auto member = program.source().lowered(call.member);
        FunctionId around =
            is_lambda(program.source(), call) ? member->function_at(call.node) : member->function_around(call.node);
        if (!around) continue;
        FunctionRef caller{call.member, member->functions[around].node};
        if (!graph.index.contains(caller) && ++added > most_drawn_callers) {
            notes.emplace_back("There are more callers than are shown.");
            return;
        }
        graph.add(caller);
        std::vector<CallEdge>& calls = graph.nodes[graph.index.at(caller)].calls;
        auto is_same = [&](const CallEdge& edge) { return edge.site == call.node && edge.callee == function; };
        if (std::ranges::none_of(calls, is_same))
            calls.push_back({{}, call.node, static_cast<CallEdgeKind>(member->typed->call(call.node).kind), function});
    }
}

}  // namespace

GraphView view_call_graph(const Program& program, const CallGraph& graph, bool with_libraries) {
    const ProgramSource& source = program.source();
    GraphView view;
    for (const CallGraphNode& node : graph.nodes) add_method_node(view, view_function(source, node));
    absl::flat_hash_map<const MethodSymbol*, uint32_t> library_nodes;
    for (uint32_t from = 0; from < graph.nodes.size(); ++from) {
        const CallGraphNode& node = graph.nodes[from];
        // A call in a finally block is there once for each copy.
        absl::flat_hash_set<std::tuple<NodeId, uint32_t, CallEdgeKind>> drawn;
        auto add_edge = [&](NodeId site, CallEdgeKind kind, uint32_t to) {
            if (!drawn.emplace(site, to, kind).second) return;
            view.edges.push_back({from, to, spelling(kind), {}, name_place(source, {node.function.member, site})});
        };
        for (const CallEdge& call : node.calls) {
            if (auto to = graph.index.find(call.callee); to != graph.index.end())
                add_edge(call.site, call.kind, to->second);
        }
        if (!with_libraries) continue;
        for (const LibraryCall& call : node.library_calls) {
            auto [to, is_new] = library_nodes.try_emplace(call.method, static_cast<uint32_t>(view.nodes.size()));
            if (is_new) add_method_node(view, {display(*call.method), signature(*call.method), {}, "library", {}});
            add_edge(call.site, call.kind, to->second);
        }
    }
    add_graph_notes(program, graph, view);
    return view;
}

GraphView view_icfg(const Program& program, const CallGraph& graph, ForEachIndex for_each) {
    Icfg icfg = make_icfg(program.source(), graph, for_each);
    std::ranges::sort(icfg.edges, {},
                      [](const Icfg::Edge& it) { return std::tuple(it.from, it.kind, it.to, it.local); });
    IcfgViewer viewer(program.source(), icfg);
    GraphView view;
    view.is_icfg = true;
    for (const Icfg::Code& code : icfg.functions)
        view.methods.push_back(view_function(program.source(), graph.nodes[graph.index.at(code.ref)]));
    view.nodes.resize(icfg.nodes.size());
    for_each(icfg.nodes.size(), [&](size_t index) { view.nodes[index] = viewer.node(icfg.nodes[index]); });
    for (const Icfg::Edge& edge : icfg.edges) view.edges.push_back(viewer.edge(edge));
    add_graph_notes(program, graph, view);
    return view;
}

GraphView call_graph_around(const Program& program, FunctionRef function, size_t depth, const std::stop_token& stop) {
    CallGraph graph = call_graph_from(program, {&function, 1}, {depth, most_drawn_callees}, for_each_in_turn, stop);
    // What the callees call in libraries would crowd out the workspace's own methods.
    for (CallGraphNode& callee : std::span(graph.nodes).subspan(1)) callee.library_calls.clear();
    std::vector<std::string> notes;
    add_callers(program, function, graph, notes, stop);
    GraphView view = view_call_graph(program, graph, true);
    view.nodes.front().focus = true;
    view.notes.insert(view.notes.end(), notes.begin(), notes.end());
    return view;
}

GraphView icfg_around(const Program& program, FunctionRef function, size_t depth, uint32_t offset,
                      const std::stop_token& stop) {
    CallGraph graph = call_graph_from(program, {&function, 1}, {depth, most_drawn_cfgs}, for_each_in_turn, stop);
    GraphView view = view_icfg(program, graph, for_each_in_turn);
    GraphView::Node* focus = nullptr;
    uint32_t smallest = UINT32_MAX;
    for (GraphView::Node& node : view.nodes) {
        for (const auto& [text, place] : node.lines) {
            if (node.method != 0 || !place.file || !place.range.touches(offset) || place.range.size() >= smallest)
                continue;
            focus = &node;
            smallest = place.range.size();
        }
    }
    if (focus) focus->focus = true;
    return view;
}

}  // namespace flowlens
