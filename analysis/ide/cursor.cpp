#include "analysis/ide/cursor.h"

#include <algorithm>

namespace flowlens {

PlacedCode::PlacedCode(const Snapshot& snapshot, MemberRef member)
    : PlacedCode(snapshot, member ? snapshot.typed(member) : snapshot.typed_outline(member.file)) {}

PlacedCode::PlacedCode(const Snapshot& snapshot, std::shared_ptr<const TypedBody> typed)
    : snapshot_(snapshot),
      member_(typed->ref),
      typed_(std::move(typed)),
      base_(member_ ? snapshot.parsed(member_.file).members[member_.member].range.begin : 0) {}

TextRange PlacedCode::name_range(NodeId node) const {
    const Node& syntax = tree()[node];
    auto last_word = [&](std::string_view word) {
        TextRange whole = range(node);
        return TextRange{whole.end - std::min<uint32_t>(word.size(), whole.size()), whole.end};
    };
    if (syntax.kind == Kind::This) return last_word("this");
    if (syntax.kind == Kind::Super) return last_word("super");
    return syntax.kind == Kind::Operation ? TextRange() : syntax.name_range().shifted(base_);
}

NodeId PlacedCode::parent(NodeId node) const {
    if (parents_.empty()) parents_ = tree().parents();
    return parents_[node];
}

NodeId PlacedCode::user_of(NodeId node) const {
    NodeId user = parent(node);
    while (tree().is(user, Kind::Parenthesized)) user = parent(user);
    return user;
}

NodeId PlacedCode::store_to(NodeId node) const {
    NodeId user = user_of(node);
    bool stores = tree().is(user, Kind::Assign) || tree().is(user, Kind::Increment);
    return stores && tree().without_parentheses(tree().child(user)) == node ? user : NodeId();
}

NodeId PlacedCode::creation_of(NodeId node) const {
    NodeId user = parent(node);
    if (tree().is(user, Kind::GenericType) && tree().child(user) == node) {
        node = user;
        user = parent(node);
    }
    return tree().is(user, Kind::New) && tree().as<ast::New>(user).type == node ? user : NodeId();
}

NodeId NameCursor::call() const { return is_written_call(syntax().kind) ? node : code.creation_of(node); }

const ClassSymbol* NameCursor::named_class() const {
    return syntax().kind == Kind::Super ? erased_class(code.typed().type(node)) : code.typed().class_symbol(node);
}

bool is_written_call(Kind kind) {
    return kind == Kind::Call || kind == Kind::ConstructorCall || kind == Kind::New || kind == Kind::MethodReference;
}

namespace {

NodeId named_node_at(const PlacedCode& code, uint32_t offset) {
    if (!code.is_typed()) return {};
    NodeId just_before;
    for (NodeId node : code.tree().ids()) {
        TextRange name = code.name_range(node);
        if (name.contains(offset)) return node;
        if (!name.empty() && name.end == offset) just_before = node;
    }
    return just_before;
}

}  // namespace

std::optional<NameCursor> name_at(const Snapshot& snapshot, FileId file, uint32_t offset) {
    PlacedCode code(snapshot, {file, snapshot.parsed(file).member_at(offset)});
    NodeId node = named_node_at(code, offset);
    if (!node) return std::nullopt;
    return NameCursor{std::move(code), node};
}

std::optional<NameCursor> call_around(const Snapshot& snapshot, FileId file, uint32_t offset) {
    MemberId member = snapshot.parsed(file).member_at(offset);
    if (!member) return std::nullopt;
    PlacedCode code(snapshot, {file, member});
    if (!code.is_typed()) return std::nullopt;
    // In post-order, an inner call comes before those around it.
    for (NodeId node : code.tree().ids()) {
        if (is_written_call(code.tree().kind(node)) && code.range(node).touches(offset)) return NameCursor{code, node};
    }
    return std::nullopt;
}

const Symbol* bound_symbol(const Binding& binding) {
    if (const auto* field = std::get_if<const FieldSymbol*>(&binding)) return *field;
    if (const auto* method = std::get_if<const MethodSymbol*>(&binding)) return *method;
    if (const auto* type = std::get_if<const ClassSymbol*>(&binding)) return *type;
    return nullptr;
}

}  // namespace flowlens
