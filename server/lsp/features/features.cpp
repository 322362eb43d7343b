// The table of the requests that the server answers.
#include "server/lsp/features/handlers.h"

namespace flowlens::lsp {

std::vector<Feature> all_features() {
    constexpr Needs index = Needs::Index;
    constexpr bool left_to_companion = true;
    return {
        {"textDocument/hover", answer_hover, index, R"({"hoverProvider": true})"},
        {"textDocument/inlayHint", answer_inlay_hints, index, R"({"inlayHintProvider": true})"},
        {"textDocument/definition", answer_definition, index, R"({"definitionProvider": true})", left_to_companion},
        {"textDocument/implementation", answer_implementation, index, R"({"implementationProvider": true})"},
        {"textDocument/references", answer_references, index, R"({"referencesProvider": true})", left_to_companion},
        {"textDocument/documentHighlight", answer_highlights, index, R"({"documentHighlightProvider": true})",
         left_to_companion},
        {"textDocument/documentSymbol", answer_document_symbols, Needs::OpenFiles,
         R"({"documentSymbolProvider": true})", left_to_companion},
        {"workspace/symbol", answer_workspace_symbols, index, R"({"workspaceSymbolProvider": true})",
         left_to_companion},
        {"textDocument/prepareCallHierarchy", answer_prepare_call_hierarchy, index,
         R"({"callHierarchyProvider": true})"},
        {"callHierarchy/incomingCalls", answer_incoming_calls, index, ""},
        {"callHierarchy/outgoingCalls", answer_outgoing_calls, index, ""},
        {"textDocument/codeAction", answer_code_actions, index,
         R"({"codeActionProvider": {"codeActionKinds": ["quickfix", "source.fixAll.flowlens"]}})"},
        {"flowlens/callees", answer_callees, index, R"({"experimental": {"flowlensCallees": true}})"},
        {"flowlens/graph", answer_graph, index, graph_capabilities()},
    };
}

}  // namespace flowlens::lsp
