#pragma once

#include <absl/functional/function_ref.h>

#include <memory>
#include <stop_token>
#include <vector>

#include "analysis/lint/finding.h"

namespace flowlens {

struct MemberIr;
struct TypedBody;

/// Runs rules on the member of `file` that `typed` was made from. `lower` gives its IR; it is called at most once,
/// when a rule first asks for it. Throws Cancelled.
MemberFindings check_member(const ParsedFile& file, const TypedBody& typed, RuleSet rules,
                            absl::FunctionRef<std::shared_ptr<const MemberIr>()> lower,
                            const std::stop_token& stop = {});

/// What stands in for the result of a member whose analysis threw: one `analysis-limit` finding.
MemberFindings failed_member(const ParsedFile& file, MemberId member, std::string_view reason);

/// A file's findings in the order of the text: its syntax errors and limits, the problems of its typed Outline (which
/// may be null) and each member's results, less what is switched off or suppressed. `results` is called once for
/// each member, in order, and what it returns is not used after the next call; null means none.
std::vector<Finding> file_findings(const ParsedFile& file, const TypedBody* typed_outline,
                                   absl::FunctionRef<const MemberFindings*(MemberId)> results,
                                   const RuleSeverities& severities);

}  // namespace flowlens
