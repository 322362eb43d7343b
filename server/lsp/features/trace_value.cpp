#include <nlohmann/json.hpp>

#include "analysis/ide/value_trace.h"
#include "server/lsp/features/handlers.h"

namespace flowlens::lsp {
namespace {

Json to_trace_tree(const Request& request, const std::vector<TraceItem>& items, std::optional<size_t> parent) {
    Json steps = Json::array();
    for (size_t i = parent ? *parent + 1 : 0; i < items.size(); ++i) {
        if (items[i].parent != parent) continue;
        steps.push_back({{"message", items[i].message},
                         {"location", to_location(request, items[i].place)},
                         {"children", to_trace_tree(request, items, i)}});
    }
    return steps;
}

}  // namespace

Json answer_trace_value(const Request& request) {
    std::optional<NameCursor> cursor = name_at(request.snapshot, request.file(), request.offset());
    std::optional<ValueTrace> trace = cursor ? trace_value(*cursor, request.stop) : std::nullopt;
    if (!trace) return nullptr;
    return {{"name", cursor->syntax().name.text()},
            {"from", to_trace_tree(request, trace->origins, std::nullopt)},
            {"to", to_trace_tree(request, trace->destinations, std::nullopt)},
            {"cutOff", trace->is_cut_off}};
}

}  // namespace flowlens::lsp
