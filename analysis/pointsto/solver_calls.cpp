// How the solver dispatches a call on each object that reaches its receiver.

#include <algorithm>
#include <cassert>
#include <utility>

#include "analysis/pointsto/solver.h"

namespace flowlens::pointsto {
namespace {

/// The effect of an override in outside code: it may keep everything.
constexpr LibraryEffect outside_override;

bool have_one_class(const AbstractObject& one, const AbstractObject& other) {
    return one.type == other.type && one.kind == other.kind && one.code == other.code;
}

}  // namespace

void Solver::add_call(const Frame& frame, const Invocation& call) {
    CallSite site{.method = &program_.facts(*call.method),
                  .dispatched_on = call.dispatched_on,
                  .result = pointer(frame, call.result),
                  .thrown = pointer(frame, call.thrown),
                  .context = frame.context,
                  .label = frame.code->is_model() ? frame.model_call : &call,
                  .written = call.node ? &call : nullptr,
                  .caller = frame.code->ref};
    for (Var argument : call.arguments) site.arguments.push_back(source(frame, argument));
    CallSiteId id = add_site(std::move(site));
    if (call.method->is_static()) return call_static(id);

    Watch receivers{.kind = Watch::Call, .site = id};
    watch(source(frame, call.receiver), receivers);
    if (precision_ == Precision::Rta && call.dispatched_on && !frame.code->is_model()) {
        watch(instances_of(*call.dispatched_on), receivers);
    }
}

CallSiteId Solver::add_site(CallSite site) {
    budget_.hold(sizeof(CallSite));
    sites_.push_back(std::move(site));
    return CallSiteId(sites_.size() - 1);
}

void Solver::call_static(CallSiteId id) {
    const CallSite& site = sites_[id.index];
    const MethodFacts& method = *site.method;
    Target target{method.code ? method.code : method.container_model, &method.effect};
    run(id, target, contexts_->of_callee(site.context, site.label, nullptr), {});
}

/// Objects of one class are neighbours in a set, so they are dispatched once and passed on together.
void Solver::call_on(CallSiteId id, const ObjectSet& receivers) {
    CallSite& site = sites_[id.index];
    FilterId filter = heap_.filter({site.dispatched_on});
    const AbstractObject* previous = nullptr;
    Target target;
    Context context;
    ObjectSet batch;
    receivers.for_each([&](ObjectId receiver) {
        budget_.spend(4);
        if (receiver == unknown_object && site.dispatched_on) {
            if (filter) reflect(*site.dispatched_on);
            watch(narrowed(library_, filter), {.kind = Watch::Call, .site = id});
            flow(unknown_, site.result);
        }
        if (!heap_.passes(filter, receiver)) return;
        const AbstractObject& object = heap_[receiver];
        Target next = previous && have_one_class(*previous, object) ? target : target_on(site, object);
        previous = &object;
        bool has_contexts = next.code && !next.code->is_model();
        Context next_context =
            has_contexts ? contexts_->of_callee(site.context, site.label, &object.origin) : Context();
        if (next != target || next_context != context) {
            run(id, target, context, batch);
            batch.clear();
            target = next;
            context = next_context;
        }
        batch.append(receiver);
    });
    run(id, target, context, batch);
}

Solver::Target Solver::target_on(CallSite& site, const AbstractObject& receiver) {
    budget_.spend(16);
    const MethodFacts* method = site.method;
    if (receiver.kind == ObjectKind::Reflected) site.has_reflected_receiver = true;
    if (receiver.kind == ObjectKind::Container || receiver.kind == ObjectKind::View) {
        return {method->container_model, &method->effect};
    }
    if (site.dispatched_on) {
        if (receiver.is_placeholder()) return target_on_placeholder(site, receiver);
        if (receiver.kind == ObjectKind::Lambda) return target_on_lambda(site, receiver);
        if (receiver.is_workspace_instance()) return target_on_instance(site, receiver);
    }
    return {method->code, &method->effect};
}

Solver::Target Solver::target_on_instance(CallSite& site, const AbstractObject& receiver) {
    const ClassSymbol& type = *receiver.type.symbol;
    // It is a subtype only through a missing class. Such a class's methods already run as callbacks.
    if (type.has_unknown_ancestor() && !type.is_subclass_of(site.dispatched_on)) return {nullptr, &outside_override};
    const MethodFacts& found = program_.dispatch(type, *site.method->symbol);
    bool is_proxy = receiver.kind == ObjectKind::Reflected && type.is_interface();
    bool may_be_overridden = found.symbol->owner != &type &&
                             (type.has_unknown_ancestor() || type.may_have_unlisted_members()) &&
                             !program_.declared_callees(*site.method->symbol, site.dispatched_on).complete;
    if (is_proxy || may_be_overridden) call_outside(site, outside_override, {});
    return {found.code, &found.effect};
}

Solver::Target Solver::target_on_placeholder(CallSite& site, const AbstractObject& receiver) {
    const MethodSymbol& method = *site.method->symbol;
    if (receiver.kind != ObjectKind::Foreign) {
        site.has_untracked_receiver = true;
        for (PointerId argument : site.arguments) flow(argument, escape_);
        flow(library_, site.result);
        run_on_untracked(method, *site.dispatched_on);
        return {};
    }
    if (program_.declared_callees(method, site.dispatched_on).complete) return {};
    return {nullptr, method.in_workspace() ? &outside_override : &site.method->effect};
}

Solver::Target Solver::target_on_lambda(const CallSite& site, const AbstractObject& lambda) {
    assert(lambda.code);
    const MethodSymbol* implemented = lambda.code->method;
    const ClassSymbol* type = lambda.type.symbol || !implemented ? lambda.type.symbol : implemented->owner;
    const MethodFacts& found = type ? program_.dispatch(*type, *site.method->symbol) : *site.method;
    bool is_its_method = !implemented || (found.symbol->name == implemented->name);
    if (found.symbol->has(Flag::Abstract) && is_its_method) return {lambda.code, nullptr};
    return {found.code, &found.effect};
}

void Solver::run(CallSiteId id, const Target& target, Context context, const ObjectSet& receivers) {
    if (!target.code) {
        if (target.effect) call_outside(sites_[id.index], *target.effect, receivers);
        return;
    }
    receive(enter(id, *target.code, context), receivers);
}

FrameId Solver::enter(CallSiteId id, const FunctionConstraints& code, Context context) {
    CallSite& site = sites_[id.index];
    budget_.spend(32);
    FrameId callee = code.is_model() ? frame(code, site.context, id) : frame(code, context);
    if (!call_edges_.emplace(id, callee).second) return callee;
    budget_.hold(24);
    site.callees.push_back(callee);
    const Frame& running = frames_[callee.index];
    for (size_t i = 0; i < std::min(site.arguments.size(), code.parameters.size()); ++i) {
        flow(site.arguments[i], pointer(running, code.parameters[i]));
    }
    flow(pointer(running, var::result), site.result);
    flow(pointer(running, var::thrown), site.thrown);
    return callee;
}

void Solver::call_outside(CallSite& site, const LibraryEffect& effect, const ObjectSet& receivers) {
    site.leaves_workspace = true;
    auto destination = [&](LibraryEffect::Use use, PointerId if_read) {
        switch (use) {
            case LibraryEffect::Kept: return escape_;
            case LibraryEffect::Exposed: return expose_;
            case LibraryEffect::Returned: return site.result;
            default: return if_read;
        }
    };
    graph_.add(destination(effect.receiver, {}), receivers);
    for (PointerId argument : site.arguments) flow(argument, destination(effect.arguments, compared_));
    if (effect.receiver != LibraryEffect::Returned && effect.arguments != LibraryEffect::Returned) {
        flow(library_, site.result);
    }
    if (effect.returns_class) receivers.for_each([&](ObjectId object) { escape_enum_of(object); });
    if (effect.returns_unknown) flow(unknown(), site.result);
    if (effect.may_reflect) graph_.add(library_, ObjectSet(untracked_object));
}

}  // namespace flowlens::pointsto
