#include "analysis/ide/call_hierarchy.h"

#include <nlohmann/json.hpp>

#include "server/lsp/features/handlers.h"

namespace flowlens::lsp {
namespace {

Json to_hierarchy_item(const Request& request, const HierarchyItem& item) {
    FileId file = item.name_place.file;
    return {{"name", item.name},
            {"detail", item.detail},
            {"kind", to_symbol_kind(item.kind)},
            {"uri", request.to_uri(file)},
            {"range", request.to_range(file, item.range)},
            {"selectionRange", request.to_range(file, item.name_place.range)}};
}

Place requested_item(const Request& request) {
    const Json& item = request.params.at("item");
    FileId file = request.file(item.at("uri"));
    return {file, request.range(file, item.at("selectionRange"))};
}

Json to_hierarchy_call(const Request& request, const char* end, const HierarchyLink& link, FileId caller) {
    Json ranges = Json::array();
    for (TextRange call : link.calls) ranges.push_back(request.to_range(caller, call));
    return {{end, to_hierarchy_item(request, link.item)}, {"fromRanges", std::move(ranges)}};
}

}  // namespace

Json answer_prepare_call_hierarchy(const Request& request) {
    std::optional<NameCursor> cursor = name_at(request.snapshot, request.file(), request.offset());
    if (!cursor) return nullptr;
    Json items;
    for (const HierarchyItem& item : hierarchy_roots(*cursor, request.stop))
        items.push_back(to_hierarchy_item(request, item));
    return items;
}

Json answer_incoming_calls(const Request& request) {
    Json calls = Json::array();
    for (const HierarchyLink& link : incoming_calls(request.snapshot, requested_item(request), request.stop))
        calls.push_back(to_hierarchy_call(request, "from", link, link.item.name_place.file));
    return calls;
}

Json answer_outgoing_calls(const Request& request) {
    Place item = requested_item(request);
    Json calls = Json::array();
    for (const HierarchyLink& link : outgoing_calls(request.snapshot, item, request.stop))
        calls.push_back(to_hierarchy_call(request, "to", link, item.file));
    return calls;
}

}  // namespace flowlens::lsp
