// Answers the requests for a file's outline and for the workspace's symbols.

#include <nlohmann/json.hpp>

#include "server/lsp/features/handlers.h"

namespace flowlens::lsp {
namespace {

constexpr size_t most_workspace_symbols = 256;

Json to_symbol_tree(const Request& request, FileId file, const std::vector<DeclaredSymbol>& symbols) {
    Json tree = Json::array();
    for (const DeclaredSymbol& symbol : symbols) {
        tree.push_back({{"name", symbol.name},
                        {"detail", symbol.detail},
                        {"kind", to_symbol_kind(symbol.kind)},
                        {"range", request.to_range(file, symbol.range)},
                        {"selectionRange", request.to_range(file, symbol.name_range)},
                        {"children", to_symbol_tree(request, file, symbol.children)}});
    }
    return tree;
}

Json to_symbol_information(const Request& request, const FoundSymbol& symbol) {
    return {{"name", symbol.name},
            {"kind", to_symbol_kind(symbol.kind)},
            {"location", to_location(request, symbol.place)},
            {"containerName", symbol.container}};
}

void add_flat_symbols(const Request& request, FileId file, const std::vector<DeclaredSymbol>& symbols,
                      const std::string& container, Json& list) {
    for (const DeclaredSymbol& symbol : symbols) {
        list.push_back(to_symbol_information(request, {symbol.name, container, symbol.kind, {file, symbol.range}}));
        add_flat_symbols(request, file, symbol.children, symbol.name, list);
    }
}

}  // namespace

int to_symbol_kind(DeclaredKind kind) {
    switch (kind) {
        case DeclaredKind::Class:
        case DeclaredKind::Record: return 5;
        case DeclaredKind::Method: return 6;
        case DeclaredKind::Field: return 8;
        case DeclaredKind::Constructor: return 9;
        case DeclaredKind::Enum: return 10;
        case DeclaredKind::Interface: return 11;
        case DeclaredKind::Constant: return 14;
        case DeclaredKind::EnumConstant: break;
    }
    return 22;
}

Json answer_document_symbols(const Request& request) {
    FileId file = request.file();
    std::vector<DeclaredSymbol> symbols = document_symbols(request.snapshot.parsed(file));
    if (request.client_has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"))
        return to_symbol_tree(request, file, symbols);
    Json list = Json::array();
    add_flat_symbols(request, file, symbols, "", list);
    return list;
}

Json answer_workspace_symbols(const Request& request) {
    auto query = request.params.at("query").get<std::string>();
    Json list = Json::array();
    for (const FoundSymbol& symbol : search_symbols(request.snapshot, query, most_workspace_symbols, request.stop))
        list.push_back(to_symbol_information(request, symbol));
    return list;
}

}  // namespace flowlens::lsp
