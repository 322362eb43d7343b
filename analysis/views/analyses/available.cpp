#include "analysis/dataflow/available_expressions.h"
#include "analysis/ir/print.h"
#include "analysis/views/fact_writer.h"

namespace flowlens {
namespace {

void write_available_expressions(FactWriter& facts) {
    const Function& function = facts.function();
    AvailableExpressions analysis(function);
    facts.solve(function, analysis, analysis.size(), [&](const AvailableExpressions::Fact& available, uint32_t) {
        FactTexts texts;
        for (ExpressionId id : available) texts.push_back(operation_text(function, analysis.example(id)));
        return texts;
    });
}

}  // namespace

extern const Analysis available_analysis{
    .name = "available",
    .summary = "available expressions",
    .explanation =
        "An expression is available where every path has computed it, and has written none of its variables since.\n"
        "An expression here is one operation on locals and constants: of `a * b + c`, that is `a * b`.",
    .is_graph = true,
    .flow =
        FlowAnalysis{
            .title = "Available expressions",
            .heading = "available expressions",
            .direction = AvailableExpressions::direction,
            .meet = "intersection",
            .boundary = "nothing",
            .spelling = "`a + b`",
            .write_facts = write_available_expressions,
        },
};

}  // namespace flowlens
