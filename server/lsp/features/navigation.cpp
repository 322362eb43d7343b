#include "analysis/ide/navigation.h"

#include <nlohmann/json.hpp>

#include "analysis/ide/call_report.h"
#include "analysis/ide/references.h"
#include "server/lsp/features/handlers.h"

namespace flowlens::lsp {
namespace {

std::optional<NameCursor> requested_name(const Request& request) {
    return name_at(request.snapshot, request.file(), request.offset());
}

int to_highlight_kind(Occurrence::Role role) {
    constexpr int text = 1, read = 2, write = 3;
    if (role == Occurrence::Mention) return text;
    return role == Occurrence::Read ? read : write;
}

Json to_method(const Request& request, const MethodLabel& method) {
    Json json = {{"label", method.label}, {"signature", method.signature}};
    if (method.place) json["location"] = to_location(request, *method.place);
    return json;
}

}  // namespace

Json to_location(const Request& request, Place place) { return request.to_location(place.file, place.range); }

Json answer_definition(const Request& request) {
    std::optional<NameCursor> cursor = requested_name(request);
    std::optional<Place> place = cursor ? find_definition(*cursor) : std::nullopt;
    return place ? Json::array({to_location(request, *place)}) : Json();
}

Json answer_implementation(const Request& request) {
    std::optional<NameCursor> cursor = requested_name(request);
    if (!cursor) return nullptr;
    std::vector<Place> places = find_implementations(*cursor, request.stop);
    // Editors jump to a single place without asking, as if nothing else could run.
    if (places.size() == 1) {
        if (std::optional<std::string> reason = why_callees_are_incomplete(*cursor, request.stop))
            request.warn_user("This is the call's only known callee, but the list is incomplete. " + *reason);
    }
    Json locations = Json::array();
    for (Place place : places) locations.push_back(to_location(request, place));
    return locations;
}

Json answer_references(const Request& request) {
    std::optional<NameCursor> cursor = requested_name(request);
    if (!cursor) return nullptr;
    bool with_declaration = request.params.value("/context/includeDeclaration"_json_pointer, true);
    Json locations = Json::array();
    for (const Occurrence& occurrence : find_references(*cursor, request.stop)) {
        if (with_declaration || !occurrence.is_declaration) locations.push_back(to_location(request, occurrence.place));
    }
    return locations;
}

Json answer_highlights(const Request& request) {
    std::optional<NameCursor> cursor = requested_name(request);
    if (!cursor) return nullptr;
    Json highlights = Json::array();
    for (const Occurrence& occurrence : find_highlights(*cursor, request.stop)) {
        highlights.push_back({{"range", request.to_range(occurrence.place.file, occurrence.place.range)},
                              {"kind", to_highlight_kind(occurrence.role)}});
    }
    return highlights;
}

Json answer_callees(const Request& request) {
    FileId file = request.file();
    std::optional<CalleeChoice> choice = choose_callees(request.snapshot, file, request.offset(), request.stop);
    if (!choice) return nullptr;
    Json callees = Json::array();
    for (const CalleeChoice::Callee& callee : choice->callees) {
        Json& json = callees.emplace_back(to_method(request, callee.method));
        json["lambda"] = callee.is_lambda;
        json["kept"] = callee.kept;
    }
    return {{"name", request.snapshot.text(file).slice(choice->range)},
            {"range", request.to_range(file, choice->range)},
            {"kind", call_kind_word(choice->kind)},
            {"declared", choice->declared ? to_method(request, *choice->declared) : Json()},
            {"callees", std::move(callees)},
            {"complete", choice->complete},
            {"precision", spelling(choice->precision)},
            {"notes", choice->notes}};
}

}  // namespace flowlens::lsp
