#include "analysis/paths/resource_tracker.h"

#include <algorithm>

#include "analysis/decls/types.h"
#include "analysis/ir/exceptions.h"

namespace flowlens::paths {
namespace {

/// A rule picks the clearest of them.
constexpr ptrdiff_t most_leaks_of_a_kind = 8;

bool opens_resource(const Plan& plan, const Instruction& instruction) {
    const model::Resources* stated = plan[instruction].resources();
    return stated && stated->opens;
}

/// Input 0 is `this`, and the parameters follow. None unless it is closeable.
VarId closeable_input(const Function& function, size_t input) {
    if (input > function.parameters.size()) return {};
    VarId variable = input == 0 ? function.self : function.parameters[input - 1];
    return variable && is_closeable(function.variables[variable].type) ? variable : VarId();
}

/// Whether the instruction looks at the operand in a way that can neither close it nor decide who does.
bool only_looks_at(const Function& function, const Instruction& instruction) {
    return instruction.is(Opcode::Use) || instruction.is(Opcode::NullCheck) || instruction.is(Opcode::Concat) ||
           null_tested_operand(function, instruction);
}

bool is_null_on_path(const Function& function, const State& state, const Operand& operand) {
    if (!operand.variable()) return operand && function.constants[operand.constant()].is_null();
    ValueId value = state.value_of(operand.variable());
    return value != no_value && state[value].is_zero();
}

/// A URLConnection is no resource itself. It gives the same stream each time, and closing that ends its exchange.
bool has_one_stream(const Function& function, const Operand& parent) {
    const Type* type = function.type_of(parent);
    return !type->is_unknown() && !is_closeable(type);
}

/// Whether what the call opens is the business of a parent that lives on, since no two of them can pile up there.
bool stays_with_parent(const Function& function, const Instruction& call, const Operand& parent) {
    // A Statement closes its ResultSet when it runs again.
    if (is_class(function.typed->type(call.node), "java.sql.ResultSet")) return true;
    bool is_lent =
        function.variables[parent.variable()].is_input() || (parent.node && function.typed->field(parent.node));
    return is_lent && has_one_stream(function, parent);
}

/// Whether the code around the call catches a particular unchecked exception, such as NumberFormatException.
bool catches_by_name(const Function& function, const Instruction& call) {
    const Instruction* handler = function.handler_of(function.id_of(call));
    const Tree& tree = function.typed->tree();
    if (!handler || !tree.is(handler->node, Kind::List)) return false;
    return std::ranges::any_of(tree.children(handler->node), [&](NodeId clause) {
        NodeId parameter = tree.is(clause, Kind::Catch) ? tree.as<ast::Catch>(clause).parameter : NodeId();
        const ClassSymbol* caught = parameter ? erased_class(function.typed->type(parameter)) : nullptr;
        return caught && std::ranges::count(caught->ancestors().subspan(1), "java.lang.RuntimeException",
                                            &ClassSymbol::binary_name) > 0;
    });
}

/// A private method without a result, such as a constructor's `open(file)`. What it opens, its object owns.
bool is_setup_method(const MethodSymbol* method) {
    return method && method->has(Flag::Private) && !method->is_static() && !method->is_constructor() &&
           method->type().result->is(TypeKind::Void);
}

}  // namespace

bool ResourceTracker::is_needed(const Function& function, const Plan& plan, bool for_summary) {
    for (size_t input = 0; for_summary && input <= function.parameters.size(); ++input) {
        if (closeable_input(function, input)) return true;
    }
    return std::ranges::any_of(function.instructions,
                               [&](const Instruction& instruction) { return opens_resource(plan, instruction); });
}

ResourceTracker::ResourceTracker(const MemberIr& member, const Function& function, const Plan& plan, Callees& callees,
                                 ResourceFacts& facts)
    : member_(member), function_(function), plan_(plan), callees_(callees), facts_(facts) {
    for (const Instruction& instruction : function.instructions) {
        if (facts.opened.size() < most_openings && opens_resource(plan, instruction))
            facts.opened.push_back({&instruction, {}, {}});
    }
}

void ResourceTracker::start(State& state) const {
    for (size_t input = 0; input < most_inputs; ++input) {
        VarId variable = closeable_input(function_, input);
        if (!variable) continue;
        state.ownership.bind({variable, ResourceSet{1} << input});
        state.ownership.open |= ResourceSet{1} << input;
    }
}

void ResourceTracker::drop_nulls(State& state) {
    Ownership& ownership = state.ownership;
    auto is_null = [&](const Holder& holder) {
        ValueId value = state.value_of(holder.variable);
        return value != no_value && state[value].is_zero();
    };
    for (auto found = std::ranges::find_if(ownership.holders, is_null); found != ownership.holders.end();
         found = std::ranges::find_if(ownership.holders, is_null)) {
        ResourceSet absent = found->owns;
        ownership.holders.erase(found);
        ownership.excuse(absent);
        // The null may be one field of an input, which has others.
        ownership.forget(absent & ~all_inputs);
    }
}

void ResourceTracker::transfer(const Instruction& instruction, State& state) {
    drop_nulls(state);
    if (instruction.is(Opcode::Return)) return leave(instruction, state);
    Ownership& ownership = state.ownership;
    Holder result = pass_operands(instruction, ownership);

    bool is_throw = instruction.is(Opcode::Throw);
    if ((ownership.open & ~all_inputs) != 0 && state.is_witness && (is_throw || instruction.is(Opcode::Call)) &&
        may_throw_out(function_, function_.id_of(instruction))) {
        ResourceSet exposed = is_throw ? ownership.thrown : 0;
        add_leaks(throws_checked(instruction) ? ownership.open : exposed, instruction, state, true);
    }

    if (opens_resource(plan_, instruction)) {
        result.owns |= open(instruction, state);
        if (is_setup_method(instruction.call().method)) return store_in_owner(instruction, 0, result.owns, ownership);
    }
    bool constructs =
        instruction.is(Opcode::Call) && instruction.has_receiver && runs_constructor(function_, instruction);
    result.variable = constructs ? instruction.operand(0).variable() : instruction.result;
    if (!result.variable) return;
    if (result.variable == function_.self) return store_in_owner(instruction, 0, result.owns, ownership);
    if (is_cleaned_up(result.variable)) return release(instruction, 0, ResourceUse::Closes, result, ownership);
    ownership.bind(result);
}

ResourceUse ResourceTracker::use_of(const Instruction& instruction, size_t position) const {
    switch (instruction.opcode) {
        case Opcode::Call:
            return resource_use(function_, instruction, position, plan_[instruction].model,
                                plan_[instruction].callee.resources);
        case Opcode::Copy:
        case Opcode::Cast:
        case Opcode::Convert: return ResourceUse::Wraps;
        case Opcode::ArrayOf: return instruction.is_hidden() ? ResourceUse::Wraps : ResourceUse::Keeps;
        case Opcode::Outer: return ResourceUse::Borrows;
        // Whoever closes a part of an owner is taken to close the owner.
        case Opcode::LoadField: {
            const Type* type = instruction.field().type();
            return type->is_unknown() || is_closeable(type) ? ResourceUse::Wraps : ResourceUse::Borrows;
        }
        case Opcode::StoreField:
            return position + 1 < instruction.operand_count ? ResourceUse::Borrows : ResourceUse::Keeps;
        case Opcode::Lambda: {
            const Function& inner = member_.functions[instruction.function()];
            if (instruction.has_receiver && position == 0)
                return only_borrows(inner, inner.self) ? ResourceUse::Borrows : ResourceUse::Keeps;
            size_t capture = position - (instruction.has_receiver ? 1 : 0);
            bool is_lent = capture < inner.captures.size() && only_borrows(inner, inner.captures[capture]);
            return is_lent ? ResourceUse::Wraps : ResourceUse::Keeps;
        }
        // This takes in `out != System.out` and `instanceof`, with which code asks whether it is the one to close.
        default: return only_looks_at(function_, instruction) ? ResourceUse::Borrows : ResourceUse::Keeps;
    }
}

/// Whether a lambda or method reference just uses what it has captured.
bool ResourceTracker::only_borrows(const Function& inner, VarId variable) const {
    for (const Instruction& instruction : inner.instructions) {
        for (size_t position = 0; variable && position < instruction.operand_count; ++position) {
            if (instruction.operand(position).variable() != variable || only_looks_at(inner, instruction)) continue;
            if (!instruction.is(Opcode::Call) || runs_constructor(inner, instruction)) return false;
            // A summary may not rest on those of its lambdas' callees, which could lead back to it.
            const MethodModel* model = callees_.model(inner, instruction).model;
            ResourceUse use = resource_use(inner, instruction, position, model, nullptr);
            if (use != ResourceUse::Borrows && (use != ResourceUse::Wraps || instruction.result)) return false;
        }
    }
    return true;
}

Ownership::Holder ResourceTracker::pass_operands(const Instruction& instruction, Ownership& ownership) {
    Holder result;
    for (size_t position = 0; position < instruction.operand_count; ++position) {
        Holder holder = ownership.held_by(instruction.operand(position).variable());
        if (holder.empty() && ((ownership.open & within_unknown_) == 0 || !instruction.is(Opcode::Call))) continue;
        ResourceUse use = use_of(instruction, position);
        // It may be what they were opened within, by another name.
        if (use == ResourceUse::Closes && (holder.owns & ~all_inputs) == 0) holder.ends |= within_unknown_;
        if (use == ResourceUse::Keeps && instruction.is(Opcode::StoreField) && instruction.has_receiver &&
            builds_owner(instruction.operand(0).variable())) {
            store_in_owner(instruction, position, holder.owns, ownership);
        } else if (use == ResourceUse::Closes || use == ResourceUse::Keeps) {
            release(instruction, position, use, holder, ownership);
        } else {
            mention(instruction, position, use, holder.owns);
        }
        if (use != ResourceUse::Wraps) continue;
        result.owns |= holder.owns;
        result.ends |= holder.ends;
    }
    return result;
}

void ResourceTracker::mention(const Instruction& instruction, size_t position, ResourceUse use, ResourceSet resources) {
    for (size_t opening = 0; opening < facts_.opened.size(); ++opening) {
        size_t place = position * 4 + static_cast<size_t>(use);
        if ((resources & either(opening)) == 0 || !mentioned_.emplace(&instruction, place, opening).second) continue;
        facts_.opened[opening].mentions.push_back({&instruction, static_cast<uint32_t>(position), use});
    }
}

void ResourceTracker::release(const Instruction& instruction, size_t position, ResourceUse use, Holder holder,
                              Ownership& ownership) {
    // Whoever gets a ResultSet needs its Statement to stay open, and can reach it.
    for (size_t opening = facts_.opened.size(); use == ResourceUse::Keeps && opening-- > 0;) {
        bool outlives_call = !instruction.is(Opcode::Call) || runs_constructor(function_, instruction);
        if (outlives_call && (holder.owns & either(opening)) != 0) holder.owns |= parents_[opening] & ~all_inputs;
    }
    ResourceSet resources = holder.owns | holder.ends;
    (use == ResourceUse::Closes ? closed_ : kept_) |= resources;
    mention(instruction, position, use, resources);
    ownership.forget(resources);
}

ResourceSet ResourceTracker::open(const Instruction& call, State& state) {
    auto found = std::ranges::find(facts_.opened, &call, &OpenedResource::opening);
    if (found == facts_.opened.end()) return 0;
    auto opening = static_cast<size_t>(found - facts_.opened.begin());
    ResourceSet resource = latest(opening);
    Ownership& ownership = state.ownership;
    if (!ownership.is_held(resource)) {
        add_leaks(ownership.open & resource, call, state, false);
        ownership.forget(resource);
    }
    if (ownership.is_held(resource)) ownership.renumber(resource, earlier(opening));

    ResourceSet siblings = 0;
    for (size_t position = 0; position < call.operand_count; ++position) {
        std::optional<model::Slot> slot = slot_at(call, position);
        VarId parent = call.operand(position).variable();
        if (!slot || !parent || !plan_[call].resources()->within.has(*slot)) continue;
        Holder outer = ownership.held_by(parent);
        bool is_foreign = (outer.owns & ~all_inputs) == 0;
        if (is_cleaned_up(parent) || (is_foreign && stays_with_parent(function_, call, call.operand(position))))
            return 0;
        if (has_one_stream(function_, call.operand(position))) siblings |= outer.ends;
        parents_[opening] |= outer.owns;
        if (is_foreign) within_unknown_ |= either(opening);
        for (Holder& holder : ownership.holders) {
            if (((holder.owns | holder.ends) & outer.owns) != 0) holder.ends |= resource;
        }
        ownership.bind({parent, outer.owns, outer.ends | resource});
    }
    ownership.open |= resource;
    return resource | siblings;
}

bool ResourceTracker::is_cleaned_up(VarId variable) const {
    LocalId local = function_.variables[variable].local;
    return local && function_.typed->locals[local].is_cleaned_up;
}

/// Whether it is `this` in a constructor or set-up method of a closeable class.
bool ResourceTracker::builds_owner(VarId object) const {
    return object && object == function_.self && function_.method &&
           (function_.method->is_constructor() || is_setup_method(function_.method)) && is_closeable(function_.owner);
}

void ResourceTracker::store_in_owner(const Instruction& instruction, size_t position, ResourceSet resources,
                                     Ownership& ownership) {
    if (!builds_owner(instruction.operand(0).variable()))
        return release(instruction, position, ResourceUse::Keeps, {{}, resources}, ownership);
    mention(instruction, position, ResourceUse::Keeps, resources);
    ResourceSet owned = resources & (ownership.open | ownership.stored);
    kept_ |= resources & ~owned;
    ownership.excuse(resources);
    ownership.stored |= owned;
    ResourceSet parents = 0;
    for (size_t opening = 0; opening < facts_.opened.size(); ++opening) {
        if ((resources & either(opening)) != 0) parents |= parents_[opening] & ownership.open & ~all_inputs;
    }
    release(instruction, position, ResourceUse::Keeps, {{}, parents}, ownership);
}

/// It leaves out what nobody guards against: a failure to close something else, a missing charset, and the failure of
/// a connection that then drops its own streams.
bool ResourceTracker::throws_checked(const Instruction& instruction) const {
    if (instruction.has_receiver && opens_resource(plan_, instruction) &&
        plan_[instruction].resources()->within.has(model::Slot::receiver()) &&
        has_one_stream(function_, instruction.operand(0))) {
        return false;
    }
    for (size_t position = 0; instruction.is(Opcode::Call) && position < instruction.operand_count; ++position) {
        if (use_of(instruction, position) == ResourceUse::Closes) return false;
    }
    return std::ranges::any_of(checked_exceptions(function_, instruction).classes, [](const ClassSymbol* thrown) {
        return thrown->binary_name != "java.io.UnsupportedEncodingException";
    });
}

void ResourceTracker::throw_to_handler(const Instruction* thrower, State& state) {
    drop_nulls(state);
    Ownership& ownership = state.ownership;
    // A call that was to close or keep a resource is taken to have done so, even if it fails.
    if (thrower && thrower->is(Opcode::Call)) pass_operands(*thrower, ownership);
    if (ownership.open == 0) return;
    if (thrower && state.is_witness) {
        if (throws_checked(*thrower)) {
            ownership.thrown = ownership.open;
            return;
        }
        const MethodModel* model = plan_[*thrower].callee.summary ? nullptr : plan_[*thrower].model;
        bool is_expected = model && model->effect == model::Effect::Checks && catches_by_name(function_, *thrower);
        if (thrower->is(Opcode::Throw) || is_expected) return;
    }
    // Nearly any code may throw an unchecked exception, which is no reason for a finding.
    ownership.excuse(ownership.open);
}

void ResourceTracker::leave(const Instruction& exit, State& state) {
    Ownership& ownership = state.ownership;
    ResourceSet given = 0;
    bool is_null = false;
    if (builds_owner(function_.self)) {
        // An object that has escaped from its constructor may be closed by whoever has it.
        bool has_escaped = (ownership.open & 1) == 0;
        (has_escaped ? kept_ : given) |= ownership.stored;
        if (!function_.method->is_constructor()) kept_ |= ownership.stored;
    } else if (exit.operand_count > 0) {
        Holder holder = ownership.held_by(exit.operand(0).variable());
        is_null = is_null_on_path(function_, state, exit.operand(0));
        if (is_closeable(function_.result_type)) {
            given = holder.owns & (ownership.open | all_inputs);
            holder.owns &= ~all_inputs;
        }
        release(exit, 0, ResourceUse::Keeps, holder, ownership);
    }
    returned_ |= given;
    if (!is_null) ((given & ~all_inputs) != 0 ? returns_opened_ : returns_other_) = true;
    left_open_ |= ownership.open & ~ownership.thrown;
    add_leaks(ownership.open, exit, state, false);
}

void ResourceTracker::add_leaks(ResourceSet resources, const Instruction& exit, const State& state,
                                bool is_by_exception) {
    for (size_t opening = 0; opening < facts_.opened.size(); ++opening) {
        ResourceSet leaking = resources & either(opening);
        // Closing the outer one mends both.
        if (leaking == 0 || (parents_[opening] & resources & ~all_inputs) != 0) continue;
        // In a loop, the outer one may yet be closed after it.
        if (&exit == facts_.opened[opening].opening && !is_by_exception && parents_[opening] != 0) continue;
        Leak leak{&exit, state.trail, state.is_witness, is_by_exception || (leaking & ~state.ownership.thrown) == 0};
        std::vector<Leak>& leaks = facts_.opened[opening].leaks;
        auto is_alike = [&](const Leak& other) {
            return other.has_witness == leak.has_witness && other.is_by_exception == leak.is_by_exception;
        };
        if (std::ranges::count_if(leaks, is_alike) < most_leaks_of_a_kind) leaks.push_back(leak);
    }
}

void ResourceTracker::finish() {
    model::Resources& summary = facts_.summary;
    summary.opens = returns_opened_ && !returns_other_;
    ResourceSet outer = 0;
    for (size_t opening = 0; summary.opens && opening < facts_.opened.size(); ++opening) {
        if ((returned_ & either(opening)) != 0) outer |= parents_[opening];
    }
    for (size_t input = 0; input < most_inputs; ++input) {
        if (!closeable_input(function_, input)) continue;
        model::Slot slot = input == 0 ? model::Slot::receiver() : model::Slot::argument(input - 1);
        auto is_in = [&](ResourceSet set) { return (set >> input & 1) != 0; };
        if (is_in(kept_) || (is_in(closed_) && is_in(left_open_ | returned_))) {
            summary.keeps.add(slot);
        } else if (is_in(closed_)) {
            summary.closes.add(slot);
        } else {
            (is_in(returned_) ? summary.wraps : summary.borrows).add(slot);
        }
        if (is_in(outer)) summary.within.add(slot);
    }
}

}  // namespace flowlens::paths
