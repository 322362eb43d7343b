#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/views/graph_view.h"
#include "analysis/views/method_view.h"
#include "analysis/views/place.h"
#include "analysis/workspace/snapshot.h"

// The views of the code at a cursor, for an editor's panel.
namespace flowlens {

struct ViewSubject {
    /// The innermost method, lambda or initializer at the cursor.
    FunctionRef function;
    std::string title;
    Place name;
    /// For the user: that the member is broken, or past a limit.
    std::vector<std::string> notes;
    /// False past a limit, where there is nothing to draw.
    bool has_code = false;
};

/// None outside code.
std::optional<ViewSubject> view_subject(const Snapshot& snapshot, FileId file, uint32_t offset);

/// The subject must have code. The facts may rest on other methods.
MethodView view_of(const Snapshot& snapshot, const ViewSubject& subject, const MethodViewOptions& options,
                   const std::stop_token& stop = {});

/// The block with the innermost instruction at the offset, else with the first one on its line.
std::optional<size_t> focused_block(const MethodView& view, const SourceText& text, uint32_t offset);

}  // namespace flowlens
