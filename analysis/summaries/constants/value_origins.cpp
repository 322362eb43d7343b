#include "analysis/summaries/constants/value_origins.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>

#include "analysis/dataflow/reaching_definitions.h"
#include "analysis/index/locations.h"
#include "analysis/summaries/constants/interprocedural_values.h"
#include "analysis/summaries/final_fields.h"

namespace flowlens {
namespace {

constexpr size_t most_traced_instructions = 64;

/// Walks from a value back along its definitions, to where they enter the function.
class OriginTrace {
public:
    OriginTrace(const CallResolver& program, const Constants& constants, const std::stop_token& stop)
        : program_(program), constants_(constants), function_(constants.function()), stop_(stop) {}

    std::vector<ValueOrigin> from(NodeId node) {
        auto reads = function_.sites(node, SiteRole::Operand);
        if (!reads.empty()) {
            trace(function_.instructions[reads.front().instruction].operand(reads.front().operand));
        } else if (VarId input = function_.variable_of(function_.typed->local(node)); is_parameter(input, node)) {
            add_parameter(input);
        } else {
            add_sites(node, SiteRole::Target);
            if (pending_.empty()) add_sites(node, SiteRole::Origin);
        }
        for (size_t next = 0; next < pending_.size() && next < most_traced_instructions; ++next)
            trace(function_.instructions[pending_[next]]);

        std::ranges::sort(origins_, [&](const ValueOrigin& one, const ValueOrigin& other) {
            return comes_before(program_.source(), one.at, other.at);
        });
        return std::move(origins_);
    }

private:
    bool is_parameter(VarId variable, NodeId declaration) const {
        return variable && function_.variables[variable].kind == VarKind::Parameter &&
               function_.typed->tree().is(declaration, Kind::Parameter);
    }

    void add(InstructionId instruction) {
        bool runs = constants_.reach(function_.block_of(instruction)) == Reach::Reached;
        if (runs && seen_.insert(instruction).second) pending_.push_back(instruction);
    }

    void add_sites(NodeId node, SiteRole role) {
        for (const Site& site : function_.sites(node, role)) add(site.instruction);
    }

    void trace(const Operand& operand) {
        VarId variable = operand.variable();
        if (!variable) return;
        if (function_.is_read(operand)) {
            ReachingStores reaching = stores_reaching(function_, operand.node);
            for (NodeId target : reaching.targets) add_sites(target, SiteRole::Target);
            if (reaching.from_entry) add_parameter(variable);
            return;
        }
        for (InstructionId id : function_.instructions.ids()) {
            if (function_.instructions[id].result == variable) add(id);
        }
    }

    void trace(const Instruction& instruction) {
        if (!instruction.is(Opcode::Call) && !instruction.is(Opcode::LoadField)) {
            for (const Operand& operand : instruction.arguments()) trace(operand);
            return;
        }
        NodeRef at{function_.typed->ref, instruction.node};
        const Constant* value = constants_.constant_result(instruction);
        if (!value || has_origin(at)) return;
        if (instruction.is(Opcode::Call)) {
            origins_.push_back(
                {ValueOrigin::Returned, at, followed_targets(program_, function_, instruction, stop_), *value});
            return;
        }
        ValueOrigin& origin = origins_.emplace_back(ValueOrigin{ValueOrigin::Stored, at, {}, *value});
        for (const auto& [code, stores] : stores_to(program_.source(), instruction.field())) {
            for (const Instruction* store : stores)
                origin.from.push_back({code->typed->ref, store->target ? store->target : store->node});
        }
        sort_by_place(program_.source(), origin.from);
    }

    void add_parameter(VarId variable) {
        const Variable& input = function_.variables[variable];
        Value passed = constants_.input(variable);
        if (input.kind != VarKind::Parameter || !input.local || !passed.constant()) return;
        MemberRef member = function_.typed->ref;
        NodeRef at{member, function_.typed->locals[input.local].declaration};
        if (has_origin(at)) return;
        origins_.push_back({ValueOrigin::Passed, at, program_.some_callers({member, function_.node}, stop_).calls,
                            *passed.constant()});
    }

    bool has_origin(NodeRef at) const { return std::ranges::find(origins_, at, &ValueOrigin::at) != origins_.end(); }

    const CallResolver& program_;
    const Constants& constants_;
    const Function& function_;
    const std::stop_token& stop_;
    absl::flat_hash_set<InstructionId> seen_;
    std::vector<InstructionId> pending_;
    std::vector<ValueOrigin> origins_;
};

}  // namespace

std::vector<Operand> operands_at(const Function& function, NodeId node) {
    std::vector<Operand> operands;
    for (const Site& site : function.sites(node, SiteRole::Operand))
        operands.push_back(function.instructions[site.instruction].operand(site.operand));
    for (SiteRole role : {SiteRole::Target, SiteRole::Origin}) {
        if (!operands.empty()) return operands;
        for (const Site& site : function.sites(node, role)) {
            const Instruction& instruction = function.instructions[site.instruction];
            if (instruction.is(Opcode::StoreField)) operands.push_back(instruction.operands().back());
            if (instruction.result) operands.emplace_back(instruction.result);
        }
    }
    LocalId declared = function.typed->local(node);
    if (operands.empty() && declared && function.variable_of(declared))
        operands.emplace_back(function.variable_of(declared));
    return operands;
}

std::vector<ValueOrigin> origins_of(const CallResolver& program, const Constants& constants, NodeId node,
                                    const std::stop_token& stop) {
    return OriginTrace(program, constants, stop).from(node);
}

}  // namespace flowlens
