// What each method does for its callers.
#include <absl/strings/str_join.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "analysis/summaries/method_summaries.h"
#include "analysis/summaries/summary_text.h"
#include "analysis/views/dump.h"
#include "analysis/views/json_lines.h"

namespace flowlens {
namespace {

std::vector<std::string> summary_phrases(const Dump& dump, const MemberIr& ir, FunctionId id) {
    const MethodSymbol& method = *ir.functions[id].method;
    if (!ir.functions[id].parent) {
        SharedSummary summary = summary_of(dump.source, method);
        return summary ? describe(*summary, method) : std::vector<std::string>();
    }
    // The cache keeps none for the methods of local classes.
    WorkspaceCallees callees(dump.source, {});
    std::optional<paths::SummarizedFunction> made = paths::summarize(ir, id, callees);
    return made ? describe(made->summary, method) : std::vector<std::string>();
}

void dump_summaries(Dump& dump) {
    dump.write_each_member([&](const SelectedCode& code, std::string& text) {
        auto ir = dump.source.lowered_in_passing(code.member);
        for (FunctionId id : ir->functions.ids()) {
            const Function& function = ir->functions[id];
            if (!function.method || !code.covers(function.node)) continue;
            std::vector<std::string> phrases = summary_phrases(dump, *ir, id);
            auto [path, line, column] = dump.place({code.member, function.node});
            if (dump.options.format == DumpFormat::Text) {
                text += fmt::format("{}:{}:{}: {}: {}\n", path, line, column, signature(*function.method),
                                    phrases.empty() ? "nothing is known" : absl::StrJoin(phrases, "; "));
                continue;
            }
            text += json_line(nlohmann::ordered_json{{"file", path},
                                                     {"line", line},
                                                     {"column", column},
                                                     {"method", signature(*function.method)},
                                                     {"does", phrases}});
        }
    });
}

}  // namespace

extern const Analysis summaries_analysis{
    .name = "summaries",
    .summary = "what each method does for its callers",
    .explanation =
        "For each method with a body: what it returns for which arguments, when it throws, which arguments it\n"
        "dereferences, which resources it opens, closes or keeps, which fields it writes, and whether it is pure.\n"
        "The rules use these summaries at calls.",
    .dump = dump_summaries,
};

}  // namespace flowlens
