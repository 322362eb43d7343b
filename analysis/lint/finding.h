#pragma once

#include <string>
#include <vector>

#include "analysis/lint/rule.h"
#include "analysis/syntax/parsed_file.h"

namespace flowlens {

/// Another place in the same file that explains a finding.
struct RelatedPlace {
    TextRange range;
    std::string message;
    bool operator==(const RelatedPlace&) const = default;
};

/// A finding as users see it. Offsets are the file's, and messages are plain text.
struct Finding {
    RuleId rule = RuleId::SyntaxError;
    Severity severity = Severity::Error;
    TextRange range;
    std::string message;
    std::vector<RelatedPlace> related;
    /// For LSP's Unnecessary tag.
    bool unnecessary = false;
    /// The member that it lies in and the node of its Body that it is about; either may be none.
    MemberId member;
    NodeId node;

    bool operator==(const Finding&) const = default;
};

/// A message that can name lines without knowing where in the file its member stands.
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
    struct Note {
        TextRange range;
        std::string message;
        /// If set, the place is the name of this node of the Outline, and `range` is unused.
        NodeId outline_node;
    };

    RuleId rule = RuleId::SyntaxError;
    TextRange range;
    LateMessage message;
    std::vector<Note> notes;
    NodeId node;
    /// It is only a hint while `constant-condition` is on, since that rule warns of its cause.
    bool follows_from_condition = false;
};

/// All that the rules say about one member, its syntax errors and limits apart. It holds no symbol and no position in
/// the file, so it stays valid for as long as the member's TypedBody would, and may outlive that.
struct MemberFindings {
    /// The rules that ran. It serves any severities whose enabled rules these cover.
    RuleSet rules;
    std::vector<MemberFinding> findings;
};

}  // namespace flowlens
