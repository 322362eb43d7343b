// The code itself, with no facts: `dump ir`, `dump ssa` and `dump cfg`.
#include "analysis/views/method_dump.h"

namespace flowlens {
namespace {

void dump_ir(Dump& dump) { dump_methods(dump, TextLayout::Listing, {}); }
void dump_ssa(Dump& dump) { dump_methods(dump, TextLayout::Listing, {.ssa = true}); }
void dump_cfg(Dump& dump) { dump_methods(dump, TextLayout::Graph, {}); }

}  // namespace

extern const Analysis ir_analysis{
    .name = "ir",
    .summary = "three-address code",
    .explanation =
        "Each instruction has at most one operator, and jumps take the place of loops and conditions. The analyses\n"
        "all run on this code.",
    .is_graph = true,
    .dump = dump_ir,
};

extern const Analysis ssa_analysis{
    .name = "ssa",
    .summary = "the same in static single assignment form",
    .explanation =
        "Each store makes a new version of its variable, such as `x#2`. Where versions meet, a `phi` picks one by the\n"
        "edge that was taken. The form is pruned: a variable gets a `phi` only where it is live.",
    .is_graph = true,
    .dump = dump_ssa,
};

extern const Analysis cfg_analysis{
    .name = "cfg",
    .summary = "basic blocks and the edges between them",
    .explanation =
        "The control flow graph of each method and lambda, from `entry` to `exit`. Inside a `try`, an instruction "
        "that\n"
        "may throw ends its block, and has an edge to the handler.",
    .is_graph = true,
    .dump = dump_cfg,
};

}  // namespace flowlens
