// Words the table of analyses for `dump --help`, `explain` and docs/analyses.md.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace flowlens::cli {

/// A line for each KIND of `dump`, with its summary.
std::string analysis_list();

/// What `flowlens explain` prints for a KIND, or for the word `analyses`; none for any other topic. In Markdown, that
/// word gives the text of docs/analyses.md.
std::optional<std::string> explain_analysis(std::string_view topic, bool markdown);

}  // namespace flowlens::cli
