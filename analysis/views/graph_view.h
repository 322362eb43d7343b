// A call graph or an ICFG as a value, and that value as text and DOT.
#pragma once

#include <cstdint>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/calls/call_graph.h"
#include "analysis/views/place.h"
#include "analysis/workspace/program.h"

namespace flowlens {

struct Icfg;

/// A call graph or an ICFG, spelled out for people. Every `kind` is a word of the protocol, in static storage.
/// A Place with no file stands for none.
struct GraphView {
    /// A function of the workspace, or a library's method.
    struct Method {
        std::string label;
        std::string signature;
        /// Its name.
        Place place;
        /// `method`, `lambda` or `library`
        std::string_view kind;
        /// Why it is an entry point; empty if it is none, and in a graph that does not start from the entry points.
        std::string_view entry;
    };
    struct Line {
        std::string text;
        Place place;
    };
    struct Node {
        /// In a call graph its method's; in an ICFG `entry`, `exit` or `block`.
        std::string_view kind;
        std::string label;
        /// Into `methods`, which are an ICFG's groups.
        uint32_t method = 0;
        Place place;
        std::vector<Line> lines;
        bool focus = false;
    };
    struct Edge {
        /// Into `nodes`.
        uint32_t from = 0;
        uint32_t to = 0;
        /// In a call graph, a CallEdgeKind. In an ICFG, a CFG's kind, `call`, `return` or `call-to-return`.
        std::string_view kind;
        std::string label;
        /// Of the call.
        Place place;
        bool dead = false;
    };

    bool is_icfg = false;
    std::vector<Method> methods;
    std::vector<Node> nodes;
    /// In the order of `from`.
    std::vector<Edge> edges;
    /// For the user: a cut-off, a fallback to CHA.
    std::vector<std::string> notes;
};

GraphView view_call_graph(const Program& program, const CallGraph& graph, bool with_libraries);
GraphView view_icfg(const Program& program, const CallGraph& graph, ForEachIndex for_each);

// These two cut the graph to a size that can be drawn. The function is the first of the `methods`.
/// The function with its callers, and its callees to that depth.
GraphView call_graph_around(const Program& program, FunctionRef function, size_t depth, const std::stop_token& stop);
/// The function with its callees to that depth. The focus is on the node with the innermost code at `offset`, in the
/// file.
GraphView icfg_around(const Program& program, FunctionRef function, size_t depth, uint32_t offset,
                      const std::stop_token& stop);

std::string graph_text(const ProgramSource& source, const GraphView& view);
std::string graph_dot(const GraphView& view);

}  // namespace flowlens
