#include "analysis/ide/call_hierarchy.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

#include "analysis/program/program.h"

namespace flowlens {
namespace {

HierarchyItem item_of(const Snapshot& snapshot, const MethodSymbol& method) {
    Name name = method.is_constructor() && method.owner->name ? method.owner->name : method.name;
    return {std::string(name.text()), display(method),
            method.is_constructor() ? DeclaredKind::Constructor : DeclaredKind::Method,
            declaration_range(snapshot.parsed(method.origin.file), method.origin), place_of(snapshot, method)};
}

HierarchyItem item_of(const Snapshot& snapshot, FunctionRef function) {
    if (node_of(snapshot, function).kind == Kind::Method) {
        std::shared_ptr<const TypedBody> typed = snapshot.typed(function.member);
        if (const MethodSymbol* method = typed->method(function.node)) return item_of(snapshot, *method);
    }
    return {function_label(snapshot, function), "", DeclaredKind::Method, range_of(snapshot, function),
            place_of(snapshot, function)};
}

/// The function whose item has that place, or none.
FunctionRef function_named_at(const Snapshot& snapshot, Place place) {
    MemberRef member{place.file, snapshot.parsed(place.file).member_at(place.range.end)};
    if (!member) return {};
    for (NodeId node : functions_in(tree_of(snapshot, member))) {
        if (place_of(snapshot, NodeRef{member, node}) == place) return {member, node};
    }
    return {};
}

/// For each node of a member, the innermost function around it, where no lambda but `kept` counts as one.
IdVector<NodeId, NodeId> calling_functions(const Tree& tree, NodeId kept = {}) {
    IdVector<NodeId, NodeId> functions = enclosing_functions(tree);
    IdVector<NodeId, NodeId> parents = tree.parents();
    for (size_t index = tree.size(); index-- > 0;) {
        NodeId node(index);
        bool is_lambda = tree.is(node, Kind::Lambda) || tree.is(node, Kind::MethodReference);
        bool counts = functions[node] == node && (!is_lambda || node == kept);
        if (!counts && parents[node]) functions[node] = functions[parents[node]];
    }
    return functions;
}

/// Groups calls by the function at their other end, in the order in which those first appear.
class LinkList {
public:
    explicit LinkList(const Snapshot& snapshot) : snapshot_(snapshot) {}

    void add(FunctionRef function, CallRef call) {
        auto [entry, is_new] = index_.try_emplace(function, links_.size());
        if (is_new) links_.push_back({item_of(snapshot_, function), {}});
        links_[entry->second].calls.push_back(name_range_of(snapshot_, call));
    }
    std::vector<HierarchyLink> take() { return std::move(links_); }

private:
    const Snapshot& snapshot_;
    absl::flat_hash_map<FunctionRef, size_t> index_;
    std::vector<HierarchyLink> links_;
};

/// A method without code is no real target, so its callers are the calls that name it.
std::vector<CallRef> calls_to(const Snapshot& snapshot, Place item, const std::stop_token& stop) {
    if (FunctionRef function = function_named_at(snapshot, item))
        return snapshot.program().callers(function, stop).calls;
    std::optional<NameCursor> cursor = name_at(snapshot, item.file, item.range.begin);
    const MethodSymbol* method = cursor ? cursor->code.typed().method(cursor->node) : nullptr;
    return method ? snapshot.program().references(*method, stop) : std::vector<CallRef>();
}

}  // namespace

std::vector<HierarchyItem> hierarchy_roots(const NameCursor& cursor, const std::stop_token& stop) {
    const PlacedCode& code = cursor.code;
    NodeId call = cursor.call();
    const MethodSymbol* method = call ? code.typed().call(call).method : code.typed().method(cursor.node);
    if (method && method->is_written()) return {item_of(code.snapshot(), *method)};
    std::vector<HierarchyItem> items;
    if (!call) return items;
    for (FunctionRef target : code.snapshot().program().callees(code.ref(call), stop).targets)
        items.push_back(item_of(code.snapshot(), target));
    return items;
}

std::vector<HierarchyLink> incoming_calls(const Snapshot& snapshot, Place item, const std::stop_token& stop) {
    LinkList links(snapshot);
    MemberRef member;
    IdVector<NodeId, NodeId> functions;
    for (CallRef call : calls_to(snapshot, item, stop)) {
        if (call.member != member) {
            member = call.member;
            functions = calling_functions(tree_of(snapshot, member));
        }
        if (NodeId caller = functions[call.node]) links.add({member, caller}, call);
    }
    return links.take();
}

std::vector<HierarchyLink> outgoing_calls(const Snapshot& snapshot, Place item, const std::stop_token& stop) {
    FunctionRef function = function_named_at(snapshot, item);
    if (!function) return {};
    PlacedCode code(snapshot, function.member);
    IdVector<NodeId, NodeId> functions = calling_functions(code.tree(), function.node);
    std::vector<NodeId> calls;
    for (NodeId node : code.tree().subtree(function.node)) {
        if (functions[node] == function.node && code.typed().calls.contains(node)) calls.push_back(node);
    }
    std::ranges::sort(calls, {}, [&](NodeId call) { return code.name_range(call); });
    LinkList links(snapshot);
    for (NodeId call : calls) {
        for (FunctionRef target : snapshot.program().callees(code.ref(call), stop).targets)
            links.add(target, code.ref(call));
    }
    return links.take();
}

}  // namespace flowlens
