// "Trace value": where a variable's value comes from and where it goes; and for the hover, where remote data came from.
#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "analysis/ide/cursor.h"

namespace flowlens {

struct TraceItem {
    Place place;
    std::string message;
    /// The position of the item that it hangs under, which is an earlier one.
    std::optional<size_t> parent;
};

struct ValueTrace {
    std::vector<TraceItem> origins;
    std::vector<TraceItem> destinations;
    /// One of the lists has reached its limit.
    bool is_cut_off = false;
};

/// Nothing unless the cursor is on a local, a parameter or a use of a field.
std::optional<ValueTrace> trace_value(const NameCursor& cursor, const std::stop_token& stop);

/// The source, if the variable at the cursor may hold remote data.
std::optional<TraceItem> remote_origin(const NameCursor& cursor, const std::stop_token& stop);

}  // namespace flowlens
