// Context sensitivity: which runs of one function the solver keeps apart.

#pragma once

#include <array>
#include <memory>
#include <utility>

#include "analysis/calls/options.h"

namespace flowlens::pointsto {

/// What keeps one run of a function apart from others: call sites, allocation sites or classes, the nearest first.
/// Only their identities matter.
struct Context {
    using Label = const void*;
    std::array<Label, 2> labels{};

    Context pushed(Label label) const { return {{label, labels[0]}}; }
    Context limited(size_t depth) const { return {{depth > 0 ? labels[0] : nullptr, depth > 1 ? labels[1] : nullptr}}; }

    bool operator==(const Context&) const = default;
    template <class Hash>
    friend Hash AbslHashValue(Hash hash, const Context& context) {
        return Hash::combine(std::move(hash), context.labels[0], context.labels[1]);
    }
};

/// Where an object comes from.
struct ObjectOrigin {
    Context::Label site = nullptr;
    /// The class that the site is in.
    Context::Label site_class = nullptr;
    Context heap_context;
};

class ContextSelector {
public:
    explicit ContextSelector(size_t depth) : depth_(depth) {}
    virtual ~ContextSelector() = default;

    /// `receiver` is null for a static call.
    Context of_callee(const Context& caller, Context::Label call_site, const ObjectOrigin* receiver) const {
        return extend(caller, call_site, receiver).limited(depth_);
    }
    /// An object's context is one shorter than that of the function that allocates it.
    Context of_object(const Context& allocator) const { return allocator.limited(depth_ > 0 ? depth_ - 1 : 0); }

private:
    virtual Context extend(const Context& caller, Context::Label call_site, const ObjectOrigin* receiver) const = 0;

    size_t depth_;
};

std::unique_ptr<ContextSelector> make_context_selector(ContextKind kind);

}  // namespace flowlens::pointsto
