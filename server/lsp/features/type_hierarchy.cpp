#include "analysis/ide/type_hierarchy.h"

#include <nlohmann/json.hpp>

#include "analysis/ide/declaration_words.h"
#include "server/lsp/client_info.h"
#include "server/lsp/features/handlers.h"
#include "server/lsp/uri_map.h"

namespace flowlens::lsp {
namespace {

/// Null if the class has no place to be shown at.
Json to_type_item(const Request& request, const ClassSymbol& type) {
    Json item = {{"name", class_title(type)}, {"detail", type.binary_name}, {"kind", to_symbol_kind(class_kind(type))}};
    std::string path;
    if (type.in_workspace()) {
        Place place = place_of(request.snapshot, type);
        path = request.snapshot.path(place.file);
        item["range"] =
            request.to_range(place.file, declaration_range(request.snapshot.parsed(place.file), type.origin));
        item["selectionRange"] = request.to_range(place.file, place.range);
    } else if (std::optional<LibraryPlace> place = reveal(request, LibrarySymbol(type))) {
        path = place->path;
        item["range"] = request.client.to_range(*place->text, place->declaration);
        item["selectionRange"] = request.client.to_range(*place->text, place->name);
    } else {
        return nullptr;
    }
    item["uri"] = request.uris.uri_of(path);
    // A library's class is found again by its name, so that its subtypes are sought in the user's workspace.
    if (request.libraries->holds(path)) item["data"] = {{"class", type.binary_name}};
    return item;
}

Json to_type_items(const Request& request, const std::vector<const ClassSymbol*>& classes) {
    Json items = Json::array();
    for (const ClassSymbol* type : classes) {
        if (Json item = to_type_item(request, *type); !item.is_null()) items.push_back(std::move(item));
    }
    return items;
}

const ClassSymbol* requested_class(const Request& request) {
    const Json& item = request.params.at("item");
    if (const Json& name = value_at(item, "/data/class"); name.is_string()) {
        return request.snapshot.declarations()->find_class(name.get<std::string>());
    }
    FileId file = request.file(item.at("uri"));
    return class_declared_at(request.snapshot, {file, request.range(file, item.at("selectionRange"))});
}

}  // namespace

Json answer_prepare_type_hierarchy(const Request& request) {
    std::optional<NameCursor> cursor = name_at(request.snapshot, request.file(), request.offset());
    const ClassSymbol* type = cursor ? hierarchy_class_at(*cursor) : nullptr;
    return type ? to_type_items(request, {type}) : Json();
}

Json answer_supertypes(const Request& request) {
    const ClassSymbol* type = requested_class(request);
    return type ? to_type_items(request, direct_supertypes(*type)) : Json();
}

Json answer_subtypes(const Request& request) {
    const ClassSymbol* type = requested_class(request);
    return type ? to_type_items(request, nearest_subtypes(request.snapshot, *type)) : Json();
}

}  // namespace flowlens::lsp
