#include "analysis/ir/function.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <mutex>
#include <tuple>

namespace flowlens {
namespace {

std::vector<Site> collect_sites(const Function& function, SiteRole role) {
    if (role == SiteRole::Statement) return function.statements;
    std::vector<Site> sites;
    for (BlockId block : function.blocks.ids()) {
        for (InstructionId id : function.blocks[block].instructions) {
            const Instruction& instruction = function.instructions[id];
            auto add = [&](NodeId node, uint32_t position) {
                if (node) sites.push_back({node, role, block, id, position});
            };
            if (role == SiteRole::Origin) add(instruction.node, 0);
            if (role == SiteRole::Target) add(instruction.target, 0);
            if (role != SiteRole::Operand) continue;
            for (uint32_t i = 0; i < instruction.operand_count; ++i) add(instruction.operand(i).node, i);
        }
    }
    return sites;
}

}  // namespace

bool Instruction::dereferences() const {
    switch (opcode) {
        case Opcode::Unbox:
        case Opcode::LoadElement:
        case Opcode::StoreElement:
        case Opcode::Length:
        case Opcode::NullCheck:
        case Opcode::Switch: return true;
        case Opcode::LoadField:
        case Opcode::StoreField: return has_receiver;
        case Opcode::Throw: return !is_hidden();
        case Opcode::Call:
            if (implied == Implied::Close || implied == Implied::ToString) return false;
            // A method that is not known might be static.
            return has_receiver && (call().method != nullptr || implied == Implied::Iteration);
        default: return false;
    }
}

struct Function::SiteIndex {
    struct OfRole {
        std::once_flag built;
        std::vector<Site> by_node;
    };
    std::array<OfRole, static_cast<size_t>(SiteRole::Statement) + 1> roles;
};

Function::Function() : site_index_(std::make_unique<SiteIndex>()) {}
Function::Function(Function&&) noexcept = default;
Function& Function::operator=(Function&&) noexcept = default;
Function::~Function() = default;

BlockId Function::block_of(InstructionId instruction) const {
    assert(instruction.index < instructions.size());
    auto ends_before = [&](const BasicBlock& block) { return block.instructions.last <= instruction.index; };
    return BlockId(std::partition_point(blocks.begin(), blocks.end(), ends_before) - blocks.begin());
}

const Instruction* Function::handler_of(InstructionId instruction) const {
    BlockId block = block_of(instruction);
    if (instruction.index + 1 != blocks[block].instructions.last) return nullptr;
    for (const CfgEdge& edge : outgoing(block)) {
        if (edge.kind == EdgeKind::Exception && edge.to != exit()) return &code(edge.to).front();
    }
    return nullptr;
}

VarId Function::variable_of(LocalId local) const {
    for (VarId variable : IdRange<VarId>{0, local ? named_variables : 0}) {
        if (variables[variable].local == local) return variable;
    }
    return {};
}

const Type* Function::type_of(const Operand& operand) const {
    if (VarId variable = operand.variable()) return variables[variable].type;
    if (ConstantId constant = operand.constant()) {
        ValueKind constant_kind = constants[constant].kind();
        if (constant_kind == ValueKind::Null) return basic_type(TypeKind::Null);
        if (constant_kind != ValueKind::String) return basic_type(static_cast<TypeKind>(constant_kind));
    }
    return operand.node ? typed->type(operand.node) : unknown_type();
}

std::span<const Site> Function::sites(NodeId wanted, SiteRole role) const {
    SiteIndex::OfRole& index = site_index_->roles[static_cast<size_t>(role)];
    std::call_once(index.built, [&] {
        index.by_node = collect_sites(*this, role);
        std::sort(index.by_node.begin(), index.by_node.end(), [](const Site& a, const Site& b) {
            return std::tie(a.node, a.block, a.instruction, a.operand) <
                   std::tie(b.node, b.block, b.instruction, b.operand);
        });
    });
    auto [first, last] = std::equal_range(index.by_node.begin(), index.by_node.end(), Site{wanted, role, {}, {}, 0},
                                          [](const Site& a, const Site& b) { return a.node < b.node; });
    return {first, last};
}

}  // namespace flowlens
