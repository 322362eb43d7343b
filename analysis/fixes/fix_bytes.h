// What `check --fix` does to one file. It edits the file's bytes rather than its decoded text, to keep the encoding.
#pragma once

#include <string>

#include "analysis/index/program_source.h"
#include "analysis/lint/rule.h"

namespace flowlens {

struct FixedBytes {
    std::string bytes;
    size_t fixes = 0;
};

/// Applies the safe fixes of the rules that are on to a file's bytes, and again for what those uncover, until none is
/// left. Every byte outside the edits stays as it is, in whatever encoding. `program` must know this version of the
/// file as `id`.
FixedBytes fix_bytes(std::string bytes, const ProgramSource& program, FileId id, const RuleSeverities& severities);

}  // namespace flowlens
