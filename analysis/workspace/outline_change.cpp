#include "analysis/workspace/outline_change.h"

#include <absl/container/flat_hash_map.h>
#include <absl/hash/hash.h>

#include <algorithm>
#include <array>

#include "analysis/decls/member_lookup.h"
#include "analysis/typing/typed_body.h"

namespace flowlens {
namespace {

/// For-each, try-with-resources and `+` call these without spelling them.
constexpr std::array<std::string_view, 5> implied_methods = {"iterator", "hasNext", "next", "close", "toString"};

/// An Outline as hashes that ignore positions: one for each name of a field or method, and one for all the rest.
class OutlineDigest {
public:
    explicit OutlineDigest(const Tree& tree) : tree_(tree), hashes_(tree.size()) {
        for (NodeId id : tree.ids()) hashes_[id.index] = tree.is(id, Kind::Class) ? hash_class(id) : hash_node(id, {});
    }

    size_t rest() const { return hashes_.back(); }
    const absl::flat_hash_map<Name, size_t>& by_name() const { return by_name_; }

private:
    size_t hash_node(NodeId id, NodeId left_out) const {
        const Node& node = tree_[id];
        if (node.kind == Kind::Literal)
            return absl::HashOf(tree_.literal(id).kind(), java_literal(tree_.literal(id)), node.has(Flag::Undecoded));
        size_t hash = absl::HashOf(node.kind, node.op, node.data, node.name);
        for (NodeId child : tree_.children(id)) {
            hash = absl::HashOf(hash, child && child != left_out ? hashes_[child.index] : 0);
        }
        return hash;
    }

    size_t hash_class(NodeId id) {
        size_t number = ++classes_;
        // A lambda implements a method of an interface, and a pattern calls those of a record, with no name spelled.
        if (tree_[id].has(Flag::Interface | Flag::Record)) return absl::HashOf(number, hash_node(id, {}));
        NodeId members = tree_.as<ast::Class>(id).members;
        size_t hash = absl::HashOf(number, hash_node(id, members));
        for (NodeId member : tree_.children(members)) {
            auto file_under = [&](Name name) {
                by_name_[name] = absl::HashOf(by_name_[name], number, hashes_[member.index]);
            };
            const Node& node = tree_[member];
            if (node.kind == Kind::Variables) {
                for (NodeId field : tree_.children(tree_.as<ast::Variables>(member).declarators)) {
                    file_under(tree_[field].name);
                }
            } else if (node.kind == Kind::Method && std::ranges::count(implied_methods, node.name.text()) == 0) {
                file_under(node.has(Flag::Constructor) ? tree_[id].name : node.name);
            } else if (node.kind != Kind::Initializer && node.kind != Kind::Error) {
                hash = absl::HashOf(hash, hashes_[member.index]);
            }
        }
        return hash;
    }

    const Tree& tree_;
    std::vector<size_t> hashes_;
    absl::flat_hash_map<Name, size_t> by_name_;
    size_t classes_ = 0;
};

/// Its value may change with a field that its reader does not spell.
bool is_derived_from_names(const FieldSymbol& field, const ProgramSource& source) {
    if (!field.in_workspace() || field.origin.member) return false;
    const Tree& outline = source.parsed(field.origin.file).outline->tree;
    if (!outline.is(field.origin.node, Kind::Declarator)) return false;
    for (NodeId node : outline.subtree(field.origin.node)) {
        if (outline.is(node, Kind::Identifier)) return true;
    }
    return false;
}

bool is_settled(const CallInfo& call) {
    const ClassSymbol* receiver = erased_class(call.receiver);
    return call.method && !(receiver && may_have_unknown_members(*receiver));
}

}  // namespace

bool add_changed_names(const Outline& before, const Outline& after, NameSet& names) {
    OutlineDigest old_digest(before.tree);
    OutlineDigest new_digest(after.tree);
    if (old_digest.rest() != new_digest.rest()) return false;
    for (auto [one, other] : {std::pair(&old_digest, &new_digest), {&new_digest, &old_digest}}) {
        for (auto [name, hash] : one->by_name()) {
            auto namesake = other->by_name().find(name);
            if (name && (namesake == other->by_name().end() || namesake->second != hash)) names.insert(name);
        }
    }
    return true;
}

// Constructors and initializers also depend on what the others assign. What is said of a name that does not resolve
// depends on every name like it, and on whether some class has a syntax error.
bool rests_on_spelled_names(const TypedBody& typed, const ProgramSource& source) {
    const Tree& tree = typed.tree();
    if (!tree.is(tree.root(), Kind::Method) || tree[tree.root()].has(Flag::Constructor) || !typed.problems.empty()) {
        return false;
    }
    for (NodeId node : tree.ids()) {
        if (!tree.is(node, Kind::Identifier) && !tree.is(node, Kind::Select)) continue;
        if (const FieldSymbol* field = typed.field(node); field && is_derived_from_names(*field, source)) return false;
        bool is_bound = !std::holds_alternative<std::monostate>(typed.nodes[node].binding);
        if (!is_bound && typed.type(node)->is_unknown()) return false;
    }
    return std::ranges::all_of(typed.calls, [](const auto& call) { return is_settled(call.second); }) &&
           std::ranges::all_of(typed.iterations, [](const auto& loop) { return loop.second.next != nullptr; });
}

IdVector<MemberId, uint64_t> member_keys(const ParsedFile& file) {
    const Tree& outline = file.outline->tree;
    std::vector<NodeId> classes;
    for (NodeId node : outline.ids()) {
        if (outline.is(node, Kind::Class)) classes.push_back(node);
    }
    IdVector<MemberId, uint64_t> keys;
    for (MemberId id : file.members.ids()) {
        auto class_number = std::ranges::lower_bound(classes, file.members[id].owner) - classes.begin();
        keys.push_back(absl::HashOf(class_number, typing_key(file, id)));
    }
    return keys;
}

bool spells_any(const Body& body, const NameSet& names) {
    for (NodeId node : body.tree.ids()) {
        if (Name name = body.tree[node].name; name && names.contains(name)) return true;
    }
    return false;
}

}  // namespace flowlens
