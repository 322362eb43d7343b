// Answers the requests for hovers and for inlay hints.

#include "analysis/ide/hover.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "analysis/ide/inlay_hints.h"
#include "server/lsp/features/handlers.h"
#include "server/lsp/features/markup.h"

namespace flowlens::lsp {

Json answer_hover(const Request& request) {
    FileId file = request.file();
    std::optional<Hover> hover = hover_at(request.snapshot, file, request.offset(), request.stop, request.libraries);
    if (!hover) return nullptr;
    auto address = [&](Place place) {
        Position at = request.snapshot.text(place.file).position(place.range.begin, ColumnUnit::Utf16);
        return fmt::format("{}#L{},{}", request.to_uri(place.file), at.line + 1, at.column + 1);
    };
    Json contents = request.client_lists("/textDocument/hover/contentFormat", "markdown")
                        ? Json{{"kind", "markdown"}, {"value", hover_markdown(*hover, address)}}
                        : Json{{"kind", "plaintext"}, {"value", hover_plain_text(*hover)}};
    return {{"contents", std::move(contents)}, {"range", request.to_range(file, hover->range)}};
}

Json answer_inlay_hints(const Request& request) {
    FileId file = request.file();
    Json hints = Json::array();
    for (const InlayHint& hint : inlay_hints(request.snapshot, file, request.range(), request.stop)) {
        hints.push_back({{"position", request.to_position(file, hint.offset)},
                         {"label", without_controls(hint.label)},
                         {"tooltip", without_controls(hint.tooltip)},
                         {"paddingLeft", true}});
    }
    return hints;
}

}  // namespace flowlens::lsp
