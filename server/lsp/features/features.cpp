// The table of the requests that the server answers.
#include "server/lsp/features/handlers.h"

namespace flowlens::lsp {

std::vector<Feature> all_features() {
    constexpr Needs index = Needs::Index;
    constexpr bool left_to_companion = true;
    constexpr bool in_libraries = true;
    return {
        {"textDocument/hover", answer_hover, index, R"({"hoverProvider": true})", !left_to_companion, in_libraries},
        {"textDocument/inlayHint", answer_inlay_hints, index, R"({"inlayHintProvider": true})"},
        {"textDocument/definition", answer_definition, index, R"({"definitionProvider": true})", left_to_companion,
         in_libraries},
        {"textDocument/typeDefinition", answer_type_definition, index, R"({"typeDefinitionProvider": true})",
         left_to_companion, in_libraries},
        {"textDocument/implementation", answer_implementation, index, R"({"implementationProvider": true})"},
        {"textDocument/references", answer_references, index, R"({"referencesProvider": true})", left_to_companion,
         in_libraries},
        {"textDocument/documentHighlight", answer_highlights, index, R"({"documentHighlightProvider": true})",
         left_to_companion, in_libraries},
        {"textDocument/documentSymbol", answer_document_symbols, Needs::OpenFiles,
         R"({"documentSymbolProvider": true})", left_to_companion, in_libraries},
        {"workspace/symbol", answer_workspace_symbols, index, R"({"workspaceSymbolProvider": true})",
         left_to_companion},
        {"textDocument/prepareCallHierarchy", answer_prepare_call_hierarchy, index,
         R"({"callHierarchyProvider": true})"},
        {"callHierarchy/incomingCalls", answer_incoming_calls, index, ""},
        {"callHierarchy/outgoingCalls", answer_outgoing_calls, index, ""},
        {"textDocument/prepareTypeHierarchy", answer_prepare_type_hierarchy, index,
         R"({"typeHierarchyProvider": true})", left_to_companion, in_libraries},
        {"typeHierarchy/supertypes", answer_supertypes, index, ""},
        {"typeHierarchy/subtypes", answer_subtypes, index, ""},
        {"textDocument/codeAction", answer_code_actions, index,
         R"({"codeActionProvider": {"codeActionKinds": ["quickfix", "source.fixAll.flowlens"]}})"},
        {"flowlens/traceValue", answer_trace_value, index, R"({"experimental": {"flowlensTraceValue": true}})"},
        {"flowlens/callees", answer_callees, index, R"({"experimental": {"flowlensCallees": true}})",
         !left_to_companion, in_libraries},
        {"flowlens/graph", answer_graph, index, graph_capabilities(), !left_to_companion, in_libraries},
    };
}

}  // namespace flowlens::lsp
