#include "analysis/calls/call_search.h"

#include <algorithm>

#include "analysis/decls/lombok/code_changes.h"
#include "analysis/index/functions.h"
#include "analysis/index/locations.h"
#include "analysis/index/name_index.h"
#include "analysis/index/syntax_facts.h"

namespace flowlens {
namespace {

/// The name that a call gives its method, or the class of its constructor. Empty where that class is implied.
Name called_name(const Tree& tree, NodeId call) {
    if (tree.is(call, Kind::New)) return simple_name(tree, tree.as<ast::New>(call).type);
    if (tree.is(call, Kind::MethodReference) && tree[call].has(Flag::Constructor))
        return simple_name(tree, tree.as<ast::MethodReference>(call).receiver);
    return tree.is(call, Kind::ConstructorCall) || tree.is(call, Kind::EnumConstant) ? Name() : tree[call].name;
}

bool calls_constructor(const Tree& tree, NodeId call) {
    return !tree.is(call, Kind::Call) && (!tree.is(call, Kind::MethodReference) || tree[call].has(Flag::Constructor));
}

/// Compares names, since two modules may each declare the class.
bool extends_namesake(const ClassSymbol& subtype, const ClassSymbol& other) {
    return std::ranges::find(subtype.ancestors(), other.binary_name, &ClassSymbol::binary_name) !=
           subtype.ancestors().end();
}

/// Whether no object can be an instance of both.
bool are_disjoint(const ClassSymbol& one, const ClassSymbol& other) {
    return !one.is_interface() && !other.is_interface() && !one.has_unknown_ancestor() &&
           !other.has_unknown_ancestor() && !extends_namesake(one, other) && !extends_namesake(other, one);
}

}  // namespace

CallSearch::CallSearch(const CallResolver& program, const MethodSymbol& method)
    : program_(program), method_(method), name_(method.is_constructor() ? method.owner->name : method.name) {
    if (name_) members_ = program.index().find(program.source(), Mention::Called, name_);
    if (method.is_constructor()) add_constructor_calls();
    std::erase_if(members_, [&](MemberRef member) { return !has_access(member.file); });
}

void CallSearch::add_constructor_calls() {
    const ProgramSource& source = program_.source();
    auto add_members = [&](FileId file, std::string_view word) {
        const auto& members = source.parsed(file).members;
        for (MemberId id : members.ids()) {
            auto& called = members[id].body->index.called;
            if (std::ranges::any_of(called, [&](Name name) { return name == word; })) members_.push_back({file, id});
        }
    };
    const Origin& origin = method_.owner->origin;
    if (origin.member) members_.push_back({origin.file, origin.member});
    if (origin.file) add_members(origin.file, "this");
    for (MemberRef subtype : program_.index().find(source, Mention::Extended, name_))
        add_members(subtype.file, "super");
    std::ranges::sort(members_, [&](MemberRef one, MemberRef other) {
        return one.file == other.file ? one < other : source.path(one.file) < source.path(other.file);
    });
    members_.erase(std::unique(members_.begin(), members_.end()), members_.end());
}

bool CallSearch::has_access(FileId file) const {
    if (method_.has(Flag::Public | Flag::Protected)) return true;
    if (method_.has(Flag::Private)) return file == method_.origin.file;
    auto classes = program_.source().declarations()->classes_in(file);
    return classes.empty() || classes.front()->package == method_.owner->package;
}

size_t CallSearch::size() const {
    size_t nodes = 0;
    for (MemberRef member : members_) nodes += tree_of(program_.source(), member).size();
    return nodes;
}

bool CallSearch::may_miss_calls() const {
    if (lombok::may_call(method_)) return true;
    const ProgramSource& source = program_.source();
    for (Mention lost : {Mention::Broken, Mention::Unread}) {
        for (MemberRef place : program_.index().find(source, lost)) {
            if (!has_access(place.file)) continue;
            if (text_contains(source, place, name_.text())) return true;
            if (method_.is_constructor() &&
                (text_contains(source, place, "super(") || text_contains(source, place, "this(")))
                return true;
        }
    }
    return false;
}

std::vector<NodeId> CallSearch::candidates(MemberRef member) const {
    // An array parameter may override varargs.
    TypeList parameters = method_.type().parameters;
    bool takes_any_number = !parameters.empty() && parameters.back()->is(TypeKind::Array);
    // Lombok may pass the receiver of a call as the first argument.
    bool may_be_extension = method_.is_static() && method_.has(Flag::Public);
    std::vector<NodeId> calls;
    const Tree& tree = tree_of(program_.source(), member);
    for (NodeId id : tree.ids()) {
        if (!is_call(tree, id) || calls_constructor(tree, id) != method_.is_constructor()) continue;
        Name name = called_name(tree, id);
        if (name != name_ && (name || !method_.is_constructor())) continue;
        if (takes_any_number || tree.is(id, Kind::MethodReference) || arguments_of(tree, id).size() == method_.arity ||
            (may_be_extension && arguments_of(tree, id).size() + 1 == method_.arity)) {
            calls.push_back(id);
        }
    }
    return calls;
}

bool CallSearch::runs_it(const TypedBody& member, NodeId call, const std::stop_token& stop) const {
    if (!program_.cha().may_run(member.call(call), method_)) return false;
    if (program_.options().precision == Precision::Cha) return true;
    auto targets = program_.callees(member, call, stop).targets;
    return std::ranges::find(targets, function_of(program_.source(), method_)) != targets.end();
}

bool CallSearch::may_be_unresolved_call(const TypedBody& member, NodeId call) const {
    const Tree& tree = member.tree();
    // A method that Lombok delegates passes the call on.
    if (const MethodSymbol* called = member.call(call).method)
        return called->field_access().kind == FieldAccess::Delegate;
    if (tree.is(call, Kind::MethodReference) || (member.call(call).may_be_extension && method_.is_static()))
        return true;
    if (!method_.has(Flag::Varargs) && arguments_of(tree, call).size() != method_.arity) return false;
    NodeId receiver = tree.is(call, Kind::Call) ? tree.as<ast::Call>(call).receiver : NodeId();
    const ClassSymbol* type = receiver ? erased_class(member.type(receiver)) : nullptr;
    return !type || !are_disjoint(*type, *method_.owner);
}

}  // namespace flowlens
