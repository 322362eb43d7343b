// Finds the places that may call a method, without building a call graph.
#pragma once

#include <cstddef>
#include <stop_token>
#include <vector>

#include "analysis/calls/call_resolver.h"

namespace flowlens {

/// Goes through the name index a member at a time, so that a search can stop early.
class CallSearch {
public:
    CallSearch(const CallResolver& program, const MethodSymbol& method);

    /// The members that name the method and have access to it: by path, then by place.
    const std::vector<MemberRef>& members() const { return members_; }
    /// How many syntax nodes they have.
    size_t size() const;
    /// Whether code that could not be read may call it.
    bool may_miss_calls() const;

    /// The member's calls and method references with the method's name and arity. It needs no typing.
    std::vector<NodeId> candidates(MemberRef member) const;
    /// Whether such a call may run the method, at the program's precision.
    bool runs_it(const TypedBody& member, NodeId call, const std::stop_token& stop) const;
    /// Whether such a call is unresolved, and could be one of the method.
    bool may_be_unresolved_call(const TypedBody& member, NodeId call) const;

private:
    void add_constructor_calls();
    bool has_access(FileId file) const;

    const CallResolver& program_;
    const MethodSymbol& method_;
    /// The name that calls use. For a constructor, that is the name of its class.
    Name name_;
    std::vector<MemberRef> members_;
};

}  // namespace flowlens
