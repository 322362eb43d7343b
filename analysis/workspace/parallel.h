// Spreads a loop over several threads.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <string>
#include <string_view>

#include "analysis/platform/thread.h"

namespace flowlens {

/// One for each core that this process may use.
unsigned default_jobs();

/// Calls `work` once for each index below `count`, on up to `jobs` threads, the caller's among them. If calls throw,
/// no more are started, and the exception of the lowest index is thrown again.
void parallel_for(size_t count, unsigned jobs, absl::FunctionRef<void(size_t)> work);

/// Makes a text for each index as `parallel_for` would, and hands each to `consume` as soon as all before it have been:
/// in order and one at a time, so that output is the same for any number of jobs.
void parallel_for_in_order(size_t count, unsigned jobs, absl::FunctionRef<std::string(size_t)> produce,
                           absl::FunctionRef<void(std::string_view)> consume);

}  // namespace flowlens
