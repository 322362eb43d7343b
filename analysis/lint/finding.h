// A finding has two forms: MemberFinding, which rules make and the cache keeps, and Finding, which users see.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/decls/member_key.h"
#include "analysis/lint/rule.h"
#include "analysis/syntax/parsed_file.h"

namespace flowlens {

/// Another place that explains a finding. It may be in any file of the workspace.
struct RelatedPlace {
    FileId file;
    TextRange range;
    std::string message;
    bool operator==(const RelatedPlace&) const = default;
};

/// A finding as users see it. Offsets are the file's, and messages are plain text.
struct Finding {
    /// Never null.
    const Rule* rule = nullptr;
    Severity severity = Severity::Error;
    TextRange range;
    std::string message;
    /// The path to it, in order.
    std::vector<RelatedPlace> related;
    /// The member that it lies in and the node of its Body that it is about; either may be none.
    MemberId member;
    NodeId node;

    bool operator==(const Finding&) const = default;
};

/// A message whose line numbers are filled in later, so that it stays right when its member moves. See `words`.
struct LateMessage {
    struct LineSlot {
        /// Where in `text` the number goes.
        uint32_t position = 0;
        /// An offset in the member, on that line.
        uint32_t offset = 0;
    };
    std::string text;
    std::vector<LineSlot> lines;
};

/// A finding before suppression and severities. Offsets count from the member's start.
struct MemberFinding {
    /// A related place, in a form that stays right when the text around it moves. `{range, message}` is one in the
    /// finding's own member; `MemberCheck::add_note` makes the others.
    struct Note {
        TextRange range;
        std::string message;
        /// If it has a file, the range counts from the start of this member.
        MemberKey other_member;
        /// If set, the place is the name of this node in the Outline of `other_member.file`, and nothing else counts.
        NodeId outline_node;
    };

    const Rule* rule = nullptr;
    TextRange range;
    LateMessage message;
    std::vector<Note> notes;
    NodeId node;
    /// A rule that reports the cause of this finding. While that one warns, this is only a hint.
    const Rule* cause = nullptr;
    /// It is true but does no harm, so it is at most a hint.
    bool is_harmless = false;
};

/// All that the rules say about one member. It holds no symbol and no position in a file, so it outlives edits to all
/// that the rules did not read.
struct MemberFindings {
    /// The rules that ran. It serves any severities whose enabled rules these cover.
    RuleSet rules;
    std::vector<MemberFinding> findings;
    /// Why the analysis of a member that parsed was given up, if it was.
    std::optional<SyntaxProblem> limit;
};

}  // namespace flowlens
