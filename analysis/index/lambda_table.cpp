#include "analysis/index/lambda_table.h"

#include <algorithm>

#include "analysis/base/cancellation.h"
#include "analysis/index/locations.h"

namespace flowlens {
namespace {

struct LambdaUse {
    NodeId node;
    /// One for each interface of its target; null where that is unknown.
    const ClassSymbol* target = nullptr;
};

std::vector<LambdaUse> lambda_uses(const TypedBody& typed) {
    std::vector<LambdaUse> uses;
    const Tree& tree = typed.tree();
    for (NodeId id : tree.ids()) {
        if (tree.kind(id) != Kind::Lambda && tree.kind(id) != Kind::MethodReference) continue;
        if (!typed.function(id).method) {
            uses.push_back({id, nullptr});
            continue;
        }
        auto targets = class_bounds(typed.type(id));
        if (targets.empty()) targets.push_back(typed.function(id).method->owner);
        for (const ClassSymbol* target : targets) {
            if (target->is_interface()) uses.push_back({id, target});
        }
    }
    return uses;
}

struct LambdaUsesQuery {
    struct Result {
        /// Kept only if a target may be one of its local interfaces.
        std::shared_ptr<const TypedBody> typed;
        std::vector<LambdaUse> uses;
    };
    static constexpr bool holds_symbols = true;

    static std::shared_ptr<const Result> compute(const ProgramSource& source, MemberRef member,
                                                 const std::stop_token&) {
        auto typed = source.typed_in_passing(member);
        return std::make_shared<const Result>(
            Result{typed->body->index.has_local_class ? typed : nullptr, lambda_uses(*typed)});
    }
};

/// Whether the text that the parser skipped at a syntax error looks like a lambda or a method reference.
bool has_lost_lambda(const ProgramSource& source, MemberRef member) {
    const Tree& tree = tree_of(source, member);
    for (NodeId id : tree.ids()) {
        if (!tree.is(id, Kind::Error)) continue;
        std::string_view text = source.parsed(member.file).text->slice(range_of(source, {member, id}));
        if (text.find("->") != std::string_view::npos || text.find("::") != std::string_view::npos) return true;
    }
    return false;
}

}  // namespace

LambdaTable::LambdaTable(const ProgramSource& source, const NameIndex& index, const std::stop_token& stop) {
    for (MemberRef member : index.find(source, Mention::Lambda)) {
        throw_if_cancelled(stop);
        auto found = source.ask<LambdaUsesQuery>(member);
        if (found->typed) local_targets_.push_back(found->typed);
        const Tree& tree = tree_of(source, member);
        for (auto [node, target] : found->uses) {
            if (target) {
                by_target_[target].push_back({member, node});
            } else if (tree.is(node, Kind::Lambda)) {
                size_t arity = tree.children(tree.as<ast::Lambda>(node).parameters).size();
                unknown_arities_.set(std::min<size_t>(arity, most_parameters));
            } else {
                unknown_arities_.set();
            }
        }
    }
    for (MemberRef place : index.find(source, Mention::Broken)) {
        if (place && has_lost_lambda(source, place)) unknown_arities_.set();
    }
    if (unread_code_contains(source, index, "->") || unread_code_contains(source, index, "::")) unknown_arities_.set();
}

std::vector<const ClassSymbol*> class_bounds(const Type* type) {
    // The limit ends a cycle of bounds, which the compiler would reject.
    for (int depth = 0; depth < 64 && type->is(TypeKind::Variable) && type->inner; ++depth) type = type->inner;
    std::vector<const ClassSymbol*> bounds;
    for (const Type* part : type->is(TypeKind::Intersection) ? type->arguments : TypeList(&type, 1)) {
        if (const ClassSymbol* bound = erased_class(part)) bounds.push_back(bound);
    }
    return bounds;
}

}  // namespace flowlens
