#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/dataflow/value.h"
#include "analysis/ir/print.h"

namespace flowlens {

enum class FlowAnalysis : uint8_t { None, Live, Reaching, Available, Values };

/// `none`, `live`, `reaching`, `available`, `values`
std::string_view name_of(FlowAnalysis analysis);
std::optional<FlowAnalysis> flow_analysis_named(std::string_view name);

/// One function, spelled out for people. It serves as a listing of the IR and as a drawing of the CFG.
struct MethodView {
    /// A variable is `x`, a definition `x@LINE` (the dummy at the entry `x@0`), an expression `a + b`, a value `x=42`
    /// or `x=NAC`. Both are empty without an analysis.
    struct Facts {
        std::vector<std::string> in;
        std::vector<std::string> out;
        bool operator==(const Facts&) const = default;
    };
    /// An instruction, or a phi function.
    struct Line {
        std::string text;
        /// The variable written; empty if there is none.
        std::string def;
        /// In the file.
        TextRange range;
        /// From 1.
        uint32_t line = 0;
        Facts facts;
    };
    struct Block {
        std::string name;
        std::vector<Line> lines;
        /// Of the block as a whole.
        Facts facts;
        /// Some path leads here over edges that are not dead.
        bool reachable = true;
    };
    struct Edge {
        /// Into `blocks`.
        uint32_t from = 0;
        uint32_t to = 0;
        EdgeKind kind = EdgeKind::Next;
        /// `true`, `case 3`, …; empty for Next.
        std::string label;
        /// Switched off by a compile-time constant or, under Values, ruled out.
        bool dead = false;
    };

    /// As `function_name` gives it.
    std::string name;
    /// Of the function, in the file.
    TextRange range;
    uint32_t line = 0;
    std::vector<std::string> parameters;
    FlowAnalysis analysis = FlowAnalysis::None;
    /// The entry first, the exit last.
    std::vector<Block> blocks;
    std::vector<Edge> edges;
    /// With `trace`: each block's facts before the iteration, then after each round. The last round changes nothing.
    std::vector<std::vector<Facts>> rounds;
    /// Why facts or rounds are left out, for a function so large that nobody could read them. Mostly empty.
    std::string omitted;
};

struct MethodViewOptions {
    /// Variables get versions, and blocks phi functions. Facts still speak of the plain variables.
    bool ssa = false;
    FlowAnalysis analysis = FlowAnalysis::None;
    bool trace = false;
    /// Facts speak of temporaries and `%this` too.
    bool temporaries = false;
    /// For Values: what is known about this function's inputs, calls and fields. Without it, only captures are.
    ValueSource* values = nullptr;
};

/// `file` is the version that the member is in.
MethodView view_method(const MemberIr& member, FunctionId function, const ParsedFile& file,
                       const MethodViewOptions& options);

enum class TextLayout : uint8_t {
    /// As one would write the code: no entry or exit, and only the jumps that no instruction shows.
    Listing,
    /// Every block with its edges.
    Graph,
};

/// With the facts and the rounds, if there are any. `path` goes into the heading.
std::string method_text(const MethodView& view, TextLayout layout = TextLayout::Graph, std::string_view path = {});

/// One graph with a frame for each view. Blocks show their facts, if there are any.
std::string method_dot(std::span<const MethodView> views);

}  // namespace flowlens
