// Chooses one version of a module, given all that is asked of it.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "analysis/project/gradle/model.h"

namespace flowlens::gradle {

struct Request {
    const VersionRequest* version;
    /// How many modules lie between the configuration and the one who asks.
    size_t depth = 0;
    bool is_forced = false;
};

struct Selection {
    /// A selector that nothing on disk fits stays as it is. Empty if no version is known.
    std::string version;
    /// The highest version on disk was taken for want of a better one.
    bool is_guess = false;
};

/// The highest wins, unless one is forced or strict.
Selection select_version(std::span<const Request> requests, absl::FunctionRef<std::vector<std::string>()> on_disk);

}  // namespace flowlens::gradle
