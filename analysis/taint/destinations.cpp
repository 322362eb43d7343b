#include "analysis/taint/destinations.h"

#include <algorithm>
#include <deque>
#include <set>
#include <tuple>
#include <utility>

#include "analysis/base/cancellation.h"
#include "analysis/decls/field_access.h"
#include "analysis/taint/transfers.h"

namespace flowlens::taint {
namespace {

constexpr size_t most_traced_values = 2'000;
constexpr size_t deepest_traced_call = 8;

class DestinationSearch {
public:
    explicit DestinationSearch(FlowProgram& program) : program_(program) {}

    std::vector<TracedStep> run(const ValueAt& start) && {
        enqueue(start);
        while (!work_.empty() && steps_.size() < most_traced_steps) {
            throw_if_cancelled(program_.stop);
            Holder holder = std::move(work_.front());
            work_.pop_front();
            for (auto [use, operand] : uses_of(holder.value)) {
                at_ = holder;
                follow_use(*holder.value.place.flow, *use, *operand);
            }
        }
        return std::move(steps_);
    }

private:
    struct Holder {
        ValueAt value;
        std::optional<size_t> step;
        /// The calls through which the search came here, so that a return goes back to the right one.
        std::vector<CodePoint> calls;
    };
    using Use = std::pair<const Instruction*, const Operand*>;

    /// The reads that the value reaches, in the order of the code.
    static std::vector<Use> uses_of(const ValueAt& value) {
        const FunctionFlow& flow = *value.place.flow;
        const Function& function = flow.function;
        std::vector<Use> uses;
        BitSet<BlockId> entered(function.blocks.size());
        std::vector<std::pair<BlockId, uint32_t>> work = {{Function::entry(), 0}};
        if (const Instruction* start = value.place.instruction) {
            InstructionId id = function.id_of(*start);
            work = {{function.block_of(id), id.index + (value.is_after ? 1 : 0)}};
        }
        while (!work.empty()) {
            auto [block, position] = work.back();
            work.pop_back();
            bool is_overwritten = false;
            for (; position < function.blocks[block].instructions.last && !is_overwritten; ++position) {
                const Instruction& each = function.instructions[InstructionId(position)];
                for (const Operand& operand : each.operands()) {
                    if (operand.variable() == value.variable) uses.emplace_back(&each, &operand);
                }
                is_overwritten = each.result == value.variable;
            }
            for (EdgeId edge : function.blocks[block].outgoing) {
                BlockId next = function.edges[edge].to;
                if (is_overwritten || !flow.is_live(edge) || entered.contains(next)) continue;
                entered.add(next);
                work.emplace_back(next, function.blocks[next].instructions.first);
            }
        }
        std::ranges::sort(uses);
        uses.erase(std::unique(uses.begin(), uses.end()), uses.end());
        return uses;
    }

    void follow_use(const FunctionFlow& flow, const Instruction& use, const Operand& operand) {
        bool is_stored_value = &operand == &use.operands().back();
        if (use.is(Opcode::Call)) return follow_call(flow, use, operand);
        if (use.is(Opcode::Return)) return follow_return(flow, use);
        if (use.is(Opcode::Lambda) || use.is(Opcode::Class)) return follow_capture(flow, use, operand);
        if (use.is(Opcode::StoreField) && is_stored_value) {
            pass({FlowStep::Assigned, &flow, use.target ? use.target : use.node});
            return follow_field(use.field());
        }
        if (use.is(Opcode::StoreElement) && is_stored_value) {
            pass({FlowStep::Added, &flow, use.node});
            return enqueue({{&flow, &use}, use.operand(0).variable(), true});
        }
        if (use.result) return follow_result({&flow, &use});
        if (!use.is_hidden()) pass({FlowStep::Used, &flow, use.node});
    }

    void follow_result(CodePoint point) {
        const auto& [flow, made] = point;
        if (made->result && flow->function.variables[made->result].local)
            pass({FlowStep::Assigned, flow, made->target});
        enqueue({point, made->result, true});
    }

    void follow_call(const FunctionFlow& flow, const Instruction& call, const Operand& operand) {
        bool is_receiver = call.has_receiver && &operand == call.first_operand;
        if (!call.is_hidden()) pass({is_receiver ? FlowStep::Used : FlowStep::Passed, &flow, call.node});
        const std::vector<const MethodSymbol*>& callees = program_.callees(flow, call);
        if (callees.empty() || is_receiver) return follow_library_call(flow, call, operand);
        auto position = static_cast<size_t>(&operand - call.arguments().data());
        for (const MethodSymbol* method : callees) {
            std::span<const FieldSymbol* const> fields = method->field_access().fields;
            if (position < fields.size()) follow_field(*fields[position]);
            const FunctionFlow* callee = program_.code_of(*method);
            if (!callee || position >= callee->function.parameters.size() || at_.calls.size() == deepest_traced_call)
                continue;
            at_.calls.push_back({&flow, &call});
            enqueue({{callee}, callee->function.parameters[position]});
            at_.calls.pop_back();
        }
    }

    void follow_library_call(const FunctionFlow& flow, const Instruction& call, const Operand& operand) {
        auto has_operand = [&](const Inputs& inputs) { return std::ranges::count(inputs, &operand) != 0; };
        for (const Operand& other : call.operands()) {
            if (&other != &operand && has_operand(inputs_of(flow, call, &other))) {
                enqueue({{&flow, &call}, other.variable(), true});
                if (flow.returns_receiver(call)) enqueue({{&flow, &call}, call.result, true});
                // In a chain of calls, the object that changes is that at its start.
                if (other.variable()) enqueue({{&flow, &call}, flow.name_of(other.variable()).root, true});
            }
            const Instruction* made = flow.origin(other.variable());
            if (!made || !made->is(Opcode::Lambda) || !has_operand(inputs_of_function(flow, call))) continue;
            const FunctionFlow* lambda = flow.member.function(made->function());
            for (VarId parameter : lambda->function.parameters) enqueue({{lambda}, parameter});
        }
        if (has_operand(inputs_of(flow, call, nullptr))) follow_result({&flow, &call});
    }

    void follow_return(const FunctionFlow& flow, const Instruction& use) {
        pass({FlowStep::Returned, &flow, use.node});
        std::vector<CodePoint> callers;
        if (flow.function.kind != FunctionKind::Method && flow.creation()) {
            // A function stands for what it returns.
            callers = {{flow.parent(), flow.creation()}};
        } else if (at_.calls.empty()) {
            callers = program_.callers(flow);
        } else {
            callers = {at_.calls.back()};
            at_.calls.pop_back();
        }
        std::optional<size_t> returned = at_.step;
        for (CodePoint call : callers) {
            at_.step = returned;
            follow_result(call);
        }
    }

    void follow_capture(const FunctionFlow& flow, const Instruction& use, const Operand& operand) {
        LocalId local = flow.function.variables[operand.variable()].local;
        for (const FunctionFlow& inner : flow.member.functions()) {
            if (local && inner.creation() == &use) enqueue({{&inner}, inner.function.variable_of(local)});
        }
    }

    void follow_field(const FieldSymbol& field) {
        Holder stored = at_;
        for (CodePoint use : program_.uses_of(field)) {
            at_ = {{}, stored.step};
            if (use.instruction->is(Opcode::LoadField)) follow_result(use);
        }
        at_ = std::move(stored);
    }

    void pass(FlowStep step) {
        if (!step.node || steps_.size() == most_traced_steps) return;
        steps_.push_back({step, at_.step});
        at_.step = steps_.size() - 1;
    }

    void enqueue(const ValueAt& value) {
        const Instruction* call = at_.calls.empty() ? nullptr : at_.calls.back().instruction;
        if (value.variable && seen_.size() < most_traced_values &&
            seen_.emplace(value.place.flow, value.place.instruction, value.variable, call).second) {
            work_.push_back({value, at_.step, at_.calls});
        }
    }

    FlowProgram& program_;
    std::vector<TracedStep> steps_;
    std::deque<Holder> work_;
    std::set<std::tuple<const FunctionFlow*, const Instruction*, VarId, const Instruction*>> seen_;
    Holder at_;
};

}  // namespace

std::vector<TracedStep> trace_destinations(FlowProgram& program, const ValueAt& value) {
    return DestinationSearch(program).run(value);
}

}  // namespace flowlens::taint
