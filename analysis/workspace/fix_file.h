#pragma once

#include <cstddef>

#include "analysis/workspace/snapshot.h"

namespace flowlens {

/// Applies the safe fixes to a file on disk, and returns their number. It throws std::runtime_error, and leaves the
/// file as it was, if that cannot be replaced or is no longer what the snapshot has.
size_t fix_file(const Snapshot& snapshot, FileId file);

}  // namespace flowlens
