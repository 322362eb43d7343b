#pragma once

#include <optional>

#include "analysis/ide/declared_symbols.h"
#include "analysis/ide/library_sources.h"
#include "analysis/views/place.h"
#include "server/lsp/feature.h"

// The handlers that `all_features` lists. Each turns JSON into plain values for analysis/ide, and its answer back.
namespace flowlens::lsp {

Json answer_hover(const Request& request);
Json answer_inlay_hints(const Request& request);

Json answer_definition(const Request& request);
Json answer_type_definition(const Request& request);
Json answer_implementation(const Request& request);
Json answer_references(const Request& request);
Json answer_highlights(const Request& request);
Json answer_callees(const Request& request);
Json answer_trace_value(const Request& request);

Json answer_document_symbols(const Request& request);
Json answer_workspace_symbols(const Request& request);

Json answer_prepare_call_hierarchy(const Request& request);
Json answer_incoming_calls(const Request& request);
Json answer_outgoing_calls(const Request& request);

Json answer_prepare_type_hierarchy(const Request& request);
Json answer_supertypes(const Request& request);
Json answer_subtypes(const Request& request);

Json answer_code_actions(const Request& request);
Json answer_graph(const Request& request);
/// The server capabilities of `flowlens/graph` as JSON text, with the analyses that it takes.
std::string graph_capabilities();

Json to_location(const Request& request, Place place);
/// Puts the symbol's source where the editor can open it. If that fails, the user is told why.
std::optional<LibraryPlace> reveal(const Request& request, const LibrarySymbol& symbol);
/// LSP's SymbolKind.
int to_symbol_kind(DeclaredKind kind);

}  // namespace flowlens::lsp
