// Answers the requests for definitions, implementations, references and highlights, and `flowlens/callees`.

#include "analysis/ide/navigation.h"
#include "analysis/calls/call_graph.h"

#include <nlohmann/json.hpp>
#include <system_error>

#include "analysis/ide/call_report.h"
#include "analysis/ide/references.h"
#include "server/lsp/client_info.h"
#include "server/lsp/features/handlers.h"
#include "server/lsp/uri_map.h"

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

/// Null if it has no place.
Json to_library_location(const Request& request, const std::optional<LibrarySymbol>& symbol) {
    std::optional<LibraryPlace> place = symbol ? reveal(request, *symbol) : std::nullopt;
    if (!place) return nullptr;
    return {{"uri", request.uris.uri_of(place->path)}, {"range", request.client.to_range(*place->text, place->name)}};
}

Json to_only_location(Json location) { return location.is_null() ? location : Json::array({std::move(location)}); }

}  // namespace

std::optional<LibraryPlace> reveal(const Request& request, const LibrarySymbol& symbol) {
    try {
        return request.libraries->reveal(symbol);
    } catch (const std::system_error& error) {
        request.warn_user(
            std::string("a library's source cannot be put into the cache folder, which XDG_CACHE_HOME moves: ") +
            error.what());
        return std::nullopt;
    }
}

Json to_location(const Request& request, Place place) { return request.to_location(place.file, place.range); }

Json answer_definition(const Request& request) {
    std::optional<NameCursor> cursor = requested_name(request);
    if (!cursor) return nullptr;
    std::optional<Place> place = find_definition(*cursor);
    return to_only_location(place ? to_location(request, *place)
                                  : to_library_location(request, library_symbol_at(*cursor)));
}

Json answer_type_definition(const Request& request) {
    std::optional<NameCursor> cursor = requested_name(request);
    const ClassSymbol* type = cursor ? find_type_definition(*cursor) : nullptr;
    if (!type) return nullptr;
    return to_only_location(type->in_workspace() ? to_location(request, place_of(request.snapshot, *type))
                                                 : to_library_location(request, LibrarySymbol(*type)));
}

Json answer_implementation(const Request& request) {
    std::optional<NameCursor> cursor = requested_name(request);
    if (!cursor) return nullptr;
    std::vector<Place> places = find_implementations(*cursor, request.stop);
    // In an editor without a plugin this serves as Go to Callee, so it falls back on the library's method. In
    // companion mode the other server gives that.
    if (places.empty() && cursor->running_call() && !request.snapshot.settings().companion) {
        std::optional<LibrarySymbol> symbol = library_symbol_at(*cursor);
        Json location = symbol && symbol->method ? to_library_location(request, symbol) : Json();
        if (!location.is_null()) return to_only_location(std::move(location));
    }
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
    Json declared = choice->declared ? to_method(request, *choice->declared) : Json();
    if (Json location = to_library_location(request, choice->library_method); !location.is_null()) {
        declared["location"] = std::move(location);
        declared["library"] = true;
    }
    return {{"name", request.snapshot.text(file).slice(choice->range)},
            {"range", request.to_range(file, choice->range)},
            {"kind", spelling(choice->kind)},
            {"declared", std::move(declared)},
            {"callees", std::move(callees)},
            {"complete", choice->complete},
            {"precision", spelling(choice->precision)},
            {"notes", choice->notes}};
}

}  // namespace flowlens::lsp
