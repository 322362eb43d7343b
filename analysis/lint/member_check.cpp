#include "analysis/lint/member_check.h"

#include <cassert>

#include "analysis/base/cancellation.h"
#include "analysis/decls/read_log.h"

namespace flowlens {

MemberCheck::MemberCheck(const ProgramSource& source, const ParsedFile& parsed, const TypedBody& body, Lowering lower,
                         std::stop_token token)
    : program(source),
      file(parsed),
      typed(body),
      tree(body.tree()),
      text(parsed.text->slice(parsed.members[body.ref.member].range)),
      stop(std::move(token)),
      lower_(lower) {}

MemberCheck::~MemberCheck() {
    // A fact may point into those that it was made from.
    while (!facts_.empty()) facts_.pop_back();
}

void MemberCheck::run(const Rule& rule) {
    throw_if_cancelled(stop);
    rule_ = &rule;
    if (rule.check) rule.check(*this);
}

const void* MemberCheck::find_fact(const char* kind) const {
    for (const auto& [each, fact] : facts_) {
        if (each == kind) return fact.get();
    }
    return nullptr;
}

NodeId MemberCheck::parent(NodeId node) {
    if (parents_.empty()) parents_ = tree.parents();
    return parents_[node];
}

const MemberIr& MemberCheck::ir() {
    if (!ir_) ir_ = lower_();
    return *ir_;
}

MemberFinding& MemberCheck::report(NodeId node, TextRange range, LateMessage message) {
    assert(rule_ && range.begin <= range.end);
    return findings.emplace_back(MemberFinding{rule_, range, std::move(message), {}, node});
}

void MemberCheck::add_note(MemberFinding& finding, MemberRef member, TextRange range, std::string message) const {
    assert(member);
    MemberKey other;
    if (member != typed.ref) {
        // The range holds only while that member's text does. Reading the text tells the cache so.
        program.body(member);
        other = program.key_of(member);
    }
    finding.notes.push_back({range, std::move(message), other});
}

void MemberCheck::add_note(MemberFinding& finding, const Origin& declaration, std::string message) const {
    if (!declaration.file) return;
    if (MemberRef member{declaration.file, declaration.member}) {
        const Tree& declaring = member == typed.ref ? tree : program.body(member).tree;
        add_note(finding, member, declaring[declaration.node].name_range(), std::move(message));
        return;
    }
    // The nodes of an Outline are numbered afresh when any of its declarations changes.
    note_read(&Reads::all_declarations);
    finding.notes.push_back({{}, std::move(message), {declaration.file}, declaration.node});
}

}  // namespace flowlens
