#include "analysis/dataflow/live_variables.h"
#include "analysis/views/fact_writer.h"

namespace flowlens {
namespace {

void write_live_variables(FactWriter& facts) {
    IdRange<VarId> shown = facts.shown();
    LiveVariables analysis{shown.last};
    facts.solve(facts.function(), analysis, shown.last, [&](const LiveVariables::Fact& live, uint32_t) {
        FactTexts texts;
        for (VarId variable : live) {
            if (shown.contains(variable)) texts.push_back(facts.variable(variable).name);
        }
        return texts;
    });
}

}  // namespace

extern const Analysis live_analysis{
    .name = "live",
    .summary = "live variables",
    .explanation =
        "A variable is live where some path reads it before writing it. A store to a variable that is not live after\n"
        "it is a `dead-store`.",
    .is_graph = true,
    .flow =
        FlowAnalysis{
            .title = "Live variables",
            .heading = "live variables",
            .direction = LiveVariables::direction,
            .meet = "union",
            .boundary = "nothing",
            .spelling = "`x`",
            .write_facts = write_live_variables,
        },
};

}  // namespace flowlens
