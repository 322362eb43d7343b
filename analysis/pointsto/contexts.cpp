#include "analysis/pointsto/contexts.h"

namespace flowlens::pointsto {
namespace {

/// The last calls on the stack.
class CallSiteContexts : public ContextSelector {
    using ContextSelector::ContextSelector;
    Context extend(const Context& caller, Context::Label call_site, const ObjectOrigin*) const override {
        return caller.pushed(call_site);
    }
};

/// Where the receiver was allocated, and where its allocator's receiver was.
class ObjectContexts : public ContextSelector {
    using ContextSelector::ContextSelector;
    Context extend(const Context& caller, Context::Label, const ObjectOrigin* receiver) const override {
        return receiver ? receiver->heap_context.pushed(receiver->site) : caller;
    }
};

/// As ObjectContexts, but all the allocations in one class count as one.
class TypeContexts : public ContextSelector {
    using ContextSelector::ContextSelector;
    Context extend(const Context& caller, Context::Label, const ObjectOrigin* receiver) const override {
        return receiver ? receiver->heap_context.pushed(receiver->site_class) : caller;
    }
};

}  // namespace

std::unique_ptr<ContextSelector> make_context_selector(ContextKind kind) {
    switch (kind) {
        case ContextKind::OneCall: return std::make_unique<CallSiteContexts>(1);
        case ContextKind::TwoCall: return std::make_unique<CallSiteContexts>(2);
        case ContextKind::OneObject: return std::make_unique<ObjectContexts>(1);
        case ContextKind::TwoObject: return std::make_unique<ObjectContexts>(2);
        case ContextKind::OneType: return std::make_unique<TypeContexts>(1);
        case ContextKind::TwoType: return std::make_unique<TypeContexts>(2);
        case ContextKind::None: break;
    }
    return std::make_unique<CallSiteContexts>(0);
}

}  // namespace flowlens::pointsto
