#include "analysis/summaries/caller_habits.h"

#include <absl/hash/hash.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/base/cancellation.h"
#include "analysis/calls/call_resolver.h"
#include "analysis/decls/read_log.h"
#include "analysis/index/memo.h"
#include "analysis/index/syntax_facts.h"

namespace flowlens {
namespace {

constexpr size_t most_searched_members = 400;

/// What the expression around a value does with it.
ResultUse direct_use(const Tree& tree, const IdVector<NodeId, NodeId>& parents, NodeId value) {
    NodeId outer = parents[value];
    if (!outer) return ResultUse::Other;
    switch (tree.kind(outer)) {
        case Kind::Select: return ResultUse::Dereferenced;
        case Kind::Call:
        case Kind::Index: return tree.child(outer) == value ? ResultUse::Dereferenced : ResultUse::Other;
        case Kind::ForEach: return ResultUse::Dereferenced;
        case Kind::Return: {
            bool is_unboxed = tree.is(tree.root(), Kind::Method) &&
                              tree.is(tree.as<ast::Method>(tree.root()).result, Kind::PrimitiveType);
            return is_unboxed ? ResultUse::Dereferenced : ResultUse::Other;
        }
        case Kind::InstanceOf: return ResultUse::Tested;
        case Kind::Chain:
            return is_null_literal(tree, tree.child(tree.children(outer).back())) ? ResultUse::Tested
                                                                                  : ResultUse::Other;
        case Kind::Operation:
            return is_null_literal(tree, tree.child(parents[outer])) ? ResultUse::Tested : ResultUse::Other;
        case Kind::List: {
            if (!is_call(tree, parents[outer])) return ResultUse::Other;
            bool is_test = is_one_of(tree[parents[outer]].name, {"isEmpty", "isNotEmpty", "isBlank", "isNotBlank",
                                                                 "isNull", "nonNull", "ofNullable"});
            return is_test ? ResultUse::Tested : ResultUse::Passed;
        }
        default: return ResultUse::Other;
    }
}

CallerHabits count_habits(const ProgramSource& source, Name name, size_t arity, const std::stop_token& stop) {
    std::vector<MemberRef> callers = source.calls().index().find(source, Mention::Called, name);
    // What tests take for granted says nothing of the method.
    std::erase_if(callers, [&](MemberRef caller) { return !caller || is_test_source(source, caller.file); });
    callers.resize(std::min(callers.size(), most_searched_members));
    CallerHabits habits;
    for (MemberRef caller : callers) {
        throw_if_cancelled(stop);
        const Tree& tree = source.body(caller).tree;
        IdVector<NodeId, NodeId> parents = tree.parents();
        for (NodeId node : tree.ids()) {
            if (!tree.is(node, Kind::Call) || tree[node].name != name || arguments_of(tree, node).size() != arity)
                continue;
            ResultUse use = use_of_result(tree, parents, node);
            habits.tested += use == ResultUse::Tested ? 1 : 0;
            habits.dereferenced += use == ResultUse::Dereferenced ? 1 : 0;
            habits.passed += use == ResultUse::Passed ? 1 : 0;
        }
    }
    return habits;
}

struct HabitsQuery {
    using Result = CallerHabits;
    static constexpr bool holds_symbols = false;
    static constexpr bool may_lag = true;

    static uint64_t hash(const Result& habits) {
        return absl::HashOf(habits.tested, habits.dereferenced, habits.passed);
    }

    static std::shared_ptr<const Result> compute(const ProgramSource& source, MemberRef member,
                                                 const std::stop_token& stop) {
        note_read(&Reads::all_code);
        ReadLog covered_by_all_code(member);
        const Tree& own = source.body(member).tree;
        if (!own.is(own.root(), Kind::Method)) return std::make_shared<const Result>();
        Name name = own[own.root()].name;
        size_t arity = own.children(own.as<ast::Method>(own.root()).parameters).size();
        // Calls are matched by name, so the overrides of a method share their habits.
        using Known = Memo<std::pair<Name, size_t>, CallerHabits>;
        return std::make_shared<const Result>(
            source.table<Known>().get({name, arity}, [&] { return count_habits(source, name, arity, stop); }));
    }
};

}  // namespace

bool is_null_literal(const Tree& tree, NodeId node) {
    node = tree.without_parentheses(node);
    return tree.is(node, Kind::Literal) && tree.literal(node).is_null();
}

Name field_name_at(const Tree& tree, NodeId node) {
    bool is_of_this = tree.is(node, Kind::Select) && tree.is(tree.child(node), Kind::This);
    return is_of_this || tree.is(node, Kind::Identifier) ? tree[node].name : Name();
}

ResultUse use_of_result(const Tree& tree, const IdVector<NodeId, NodeId>& parents, NodeId call) {
    while (tree.is(parents[call], Kind::Cast) || tree.is(parents[call], Kind::Parenthesized)) call = parents[call];
    NodeId outer = parents[call];
    Name variable;
    if (tree.is(outer, Kind::Declarator)) variable = tree[outer].name;
    if (tree.is(outer, Kind::Assign)) variable = tree[tree.child(outer)].name;
    if (!variable) return direct_use(tree, parents, call);
    ResultUse found = ResultUse::Other;
    for (NodeId node(outer.index + 1); node.index < tree.size(); ++node.index) {
        if (!tree.is(node, Kind::Identifier) || tree[node].name != variable) continue;
        ResultUse use = direct_use(tree, parents, node);
        if (use == ResultUse::Tested || use == ResultUse::Dereferenced) return use;
        found = std::max(found, use);
    }
    return found;
}

std::shared_ptr<const CallerHabits> habits_of_callers(const ProgramSource& source, const MethodSymbol& method,
                                                      const std::stop_token& stop) {
    MemberRef member = source.member_of(method.origin);
    return member ? source.ask<HabitsQuery>(member, stop) : nullptr;
}

bool is_test_source(const ProgramSource& source, FileId file) {
    const Declarations& declarations = *source.declarations();
    const ProjectPlace& place = declarations.place_of(file);
    if (!place.root) return source.path(file).find("src/test/") != std::string::npos;
    std::string_view name = declarations.project().set(place.set).name;
    return name.starts_with("test") || name.ends_with("Test");
}

}  // namespace flowlens
