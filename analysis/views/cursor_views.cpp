#include "analysis/views/cursor_views.h"

#include "analysis/index/functions.h"
#include "analysis/workspace/program.h"

namespace flowlens {

std::optional<ViewSubject> view_subject(const Snapshot& snapshot, FileId file, uint32_t offset) {
    const ParsedFile& parsed = snapshot.parsed(file);
    MemberRef ref{file, parsed.member_at(offset)};
    if (!ref) return std::nullopt;
    const Member& member = parsed.members[ref.member];
    std::shared_ptr<const MemberIr> ir = snapshot.lowered(ref);

    ViewSubject subject;
    if (ir->functions.empty()) {
        const Node& declaration = parsed.outline->tree[member.declaration];
        subject.title = declaration.name.text();
        subject.name = {file, declaration.name ? declaration.name_range() : member.range};
        subject.notes.emplace_back("This member is past an analysis limit.");
        return subject;
    }
    // Inner functions come after their parents. A method reference has no code of its own to show.
    subject.function = {ref, ir->functions.front().node};
    for (const Function& function : ir->functions) {
        NodeRef candidate{ref, function.node};
        if (function.kind != FunctionKind::MethodReference && range_of(snapshot, candidate).contains(offset))
            subject.function = candidate;
    }
    subject.title = function_label(snapshot, subject.function);
    subject.name = place_of(snapshot, subject.function);
    subject.has_code = true;
    if (!member.body->errors.empty())
        subject.notes.emplace_back("This member has a syntax error, so parts may be missing.");
    return subject;
}

MethodView view_of(const Snapshot& snapshot, const ViewSubject& subject, const MethodViewOptions& options,
                   const std::stop_token& stop) {
    MemberRef ref = subject.function.member;
    ViewedMember member{snapshot.lowered(ref), snapshot.parsed(ref.file), &snapshot.program(), stop};
    return view_method(member, member.ir->function_at(subject.function.node), options);
}

std::optional<size_t> focused_block(const MethodView& view, const SourceText& text, uint32_t offset) {
    std::optional<size_t> innermost;
    std::optional<size_t> first_on_line;
    uint32_t smallest = UINT32_MAX;
    uint32_t cursor_line = text.line_of(offset) + 1;
    for (size_t block = 0; block < view.blocks.size(); ++block) {
        for (const MethodView::Line& line : view.blocks[block].lines) {
            if (line.line != cursor_line) continue;
            if (!first_on_line) first_on_line = block;
            if (line.range.touches(offset) && line.range.size() < smallest) {
                smallest = line.range.size();
                innermost = block;
            }
        }
    }
    return innermost ? innermost : first_on_line;
}

}  // namespace flowlens
