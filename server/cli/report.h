#pragma once

#include <span>
#include <string>

#include "analysis/workspace/snapshot.h"

// The formats of `flowlens check`. Every result is safe to write to a terminal as it is.

namespace flowlens::cli {

struct CheckedFile {
    const Snapshot& snapshot;
    FileId id;
    std::span<const Finding> findings;
};

/// As a compiler prints them, with the source line and a caret.
std::string text_report(const CheckedFile& file, bool colour);
std::string jsonl_report(const CheckedFile& file);

/// A SARIF log is its opening, the files' results with commas between those that are not empty, and its closing.
std::string sarif_opening(const RuleSeverities& severities);
std::string sarif_results(const CheckedFile& file);
std::string sarif_closing();

}  // namespace flowlens::cli
