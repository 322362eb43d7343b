#pragma once

#include <absl/functional/function_ref.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/ide/cursor.h"

namespace flowlens::testing {

/// A workspace written as one text. A line `//- Path.java` starts a file, `‸` is the cursor, and `«…»` marks a place.
struct MarkedSource {
    explicit MarkedSource(std::string_view text, Settings settings = {});

    /// The name at the cursor; the test fails if there is none.
    NameCursor name() const;
    /// `Test.java:3:5 area`
    std::string describe(Place place) const;

    std::shared_ptr<const Snapshot> snapshot;
    /// Of the cursor; with none, the start of the first file.
    FileId file{0};
    uint32_t offset = 0;
    std::vector<Place> marked;
};

Settings with_precision(Precision precision);

/// Checks that a query at the cursor finds the marked places, in order, and no others.
void check_places(std::string_view source, absl::FunctionRef<std::vector<Place>(const NameCursor&)> query,
                  const Settings& settings = {});

}  // namespace flowlens::testing
