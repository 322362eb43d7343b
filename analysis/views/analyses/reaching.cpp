#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include <utility>

#include "analysis/dataflow/reaching_definitions.h"
#include "analysis/views/fact_writer.h"

namespace flowlens {
namespace {

void write_reaching_definitions(FactWriter& facts) {
    const Function& function = facts.function();
    ReachingDefinitions analysis(function, facts.shown());
    facts.solve(function, analysis, analysis.size(), [&](const ReachingDefinitions::Fact& reaching, uint32_t offset) {
        FactTexts texts;
        absl::flat_hash_set<std::pair<VarId, uint32_t>> seen;
        for (DefinitionId id : reaching) {
            auto [variable, store] = analysis[id];
            const ShownVariable& shown = facts.variable(variable);
            bool is_dummy_of_temporary = !store && function.variables[variable].kind == VarKind::Temporary;
            if (is_dummy_of_temporary || !shown.scope.contains(offset)) continue;
            uint32_t line = store ? facts.line_of(store) : shown.entry_line;
            if (seen.emplace(variable, line).second) texts.push_back(fmt::format("{}@{}", shown.name, line));
        }
        return texts;
    });
}

}  // namespace

extern const Analysis reaching_analysis{
    .name = "reaching",
    .summary = "reaching definitions",
    .explanation =
        "A store reaches a point if some path leads there from it with no other store to its variable. Each local\n"
        "also has a dummy definition at the entry: a read that it reaches may be uninitialized.",
    .is_graph = true,
    .flow =
        FlowAnalysis{
            .title = "Reaching definitions",
            .heading = "reaching definitions",
            .direction = ReachingDefinitions::direction,
            .meet = "union",
            .boundary = "each parameter at its line, and the dummy `x@0` for each local",
            .spelling = "`x@LINE`",
            .write_facts = write_reaching_definitions,
        },
};

}  // namespace flowlens
