#include "analysis/index/locations.h"

#include <algorithm>
#include <tuple>

namespace flowlens {

const Tree& tree_of(const ProgramSource& source, MemberRef member) { return source.body(member).tree; }

const Tree& tree_of(const ProgramSource& source, const Origin& origin) {
    if (origin.member) return tree_of(source, MemberRef{origin.file, origin.member});
    return source.parsed(origin.file).outline->tree;
}

const Node& node_of(const ProgramSource& source, NodeRef ref) { return tree_of(source, ref.member)[ref.node]; }

TextRange range_of(const ProgramSource& source, NodeRef ref) {
    const Member& member = source.parsed(ref.member.file).members[ref.member.member];
    return member.body->tree[ref.node].range.shifted(member.range.begin);
}

TextRange name_range_of(const ProgramSource& source, NodeRef ref) {
    const Member& member = source.parsed(ref.member.file).members[ref.member.member];
    const Node& node = member.body->tree[ref.node];
    if (node.name_size != 0) return node.name_range().shifted(member.range.begin);
    const SourceText& text = *source.parsed(ref.member.file).text;
    uint32_t begin = member.range.begin + node.range.begin;
    uint32_t end = std::min(begin + 1, text.size());
    // Take in the continuation bytes of a UTF-8 character.
    while (end < text.size() && (text.text()[end] & 0xC0) == 0x80) ++end;
    return {begin, end};
}

bool comes_before(const ProgramSource& source, NodeRef one, NodeRef other) {
    if (one.member.file != other.member.file) return source.path(one.member.file) < source.path(other.member.file);
    if (one.member != other.member) return one.member < other.member;
    const Tree& tree = tree_of(source, one.member);
    auto place = [&](NodeId id) {
        return std::tuple(tree[id].name_size ? tree[id].name_begin : tree[id].range.begin, id);
    };
    return place(one.node) < place(other.node);
}

void sort_by_place(const ProgramSource& source, std::vector<NodeRef>& nodes) {
    std::ranges::sort(nodes, [&](NodeRef one, NodeRef other) { return comes_before(source, one, other); });
    nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
}

}  // namespace flowlens
