#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/ide/quick_fixes.h"
#include "analysis/ide/rich_text.h"
#include "analysis/text/plural.h"
#include "server/lsp/features/handlers.h"

namespace flowlens::lsp {
namespace {

constexpr std::string_view quick_fix_kind = "quickfix";
constexpr std::string_view fix_all_kind = "source.fixAll.flowlens";

Json to_action(const Request& request, const std::string& title, std::string_view kind,
               const std::vector<SourceEdit>& edits) {
    FileId file = request.file();
    Json changes = Json::array();
    for (const SourceEdit& edit : edits)
        changes.push_back({{"range", request.to_range(file, edit.range)}, {"newText", edit.replacement}});
    Json action = {{"title", title}, {"kind", kind}};
    action["edit"]["changes"][request.to_uri(file)] = std::move(changes);
    return action;
}

/// A kind takes in those under it: `source` asks for `source.fixAll.flowlens` too.
bool asks_for(const std::vector<std::string>& kinds, std::string_view kind) {
    return std::ranges::any_of(kinds, [&](const std::string& asked) {
        return asked.empty() || kind == asked || kind.starts_with(asked + ".");
    });
}

}  // namespace

Json answer_code_actions(const Request& request) {
    FileId file = request.file();
    TextRange range = request.range();
    // Fixing the whole file is offered only where it is asked for by its kind.
    Json only = request.params.value("/context/only"_json_pointer, Json());
    auto kinds = only.empty() ? std::vector{std::string(quick_fix_kind)} : only.get<std::vector<std::string>>();

    Json actions = Json::array();
    if (asks_for(kinds, quick_fix_kind)) {
        for (const auto& [finding, fix] : quick_fixes(request.snapshot, file, range, request.stop)) {
            Json& action = actions.emplace_back(to_action(request, fix.title, quick_fix_kind, fix.edits));
            action["diagnostics"] = Json::array({request.to_diagnostic(file, finding)});
            action["isPreferred"] = fix.safe;
        }
    }
    if (asks_for(kinds, fix_all_kind)) {
        if (CombinedFixes all = fix_all(request.snapshot, file, request.stop); all.count > 0)
            actions.push_back(
                to_action(request, "Fix " + counted(all.count, "flowlens warning"), fix_all_kind, all.edits));
    }
    return actions;
}

}  // namespace flowlens::lsp
