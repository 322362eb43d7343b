// How much of a Gradle build is read. Past one of these, the build gets a problem and the rest is still read.
#pragma once

#include <cstddef>

namespace flowlens::gradle {

/// Other files have the limit of BuildFiles.
inline constexpr size_t script_bytes_limit = size_t{1} << 20;
/// Of brackets and chained calls in a script, and of expressions and calls while it is evaluated.
inline constexpr size_t depth_limit = 200;
/// A step is one expression, one item of a list or 16 characters of a string.
inline constexpr size_t script_steps_limit = 1'000'000;
inline constexpr size_t build_steps_limit = 8'000'000;
inline constexpr size_t projects_limit = 10'000;
inline constexpr size_t builds_limit = 100;
/// The files and folders under one folder, as for `fileTree`.
inline constexpr size_t tree_entries_limit = 20'000;
/// The cached modules that are opened in search of one import.
inline constexpr size_t import_candidates_limit = 100;
/// The dependencies that are followed for one class path.
inline constexpr size_t resolution_steps_limit = 1'000'000;

}  // namespace flowlens::gradle
