#include "analysis/taint/transfers.h"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

namespace flowlens::taint {
namespace {

bool is_function_value(const FunctionFlow& flow, const Operand& operand) {
    const Instruction* made = flow.origin(operand.variable());
    return made && made->is(Opcode::Lambda);
}

/// Whether an unknown call on it would ask a service or the object at work, rather than read a value.
bool is_service(const FunctionFlow& flow, const Instruction& call) {
    VarId receiver = call.operand(0).variable();
    if (!receiver) return true;
    if (flow.name_of(receiver) == ObjectName{flow.function.self}) return true;
    const MethodSymbol* method = call.call().method;
    const ClassSymbol* type = erased_class(flow.function.variables[receiver].type);
    bool is_jdk =
        method ? method->owner->binary_name.starts_with("java.") : type && type->binary_name.starts_with("java.");
    const Instruction* made = flow.origin(receiver);
    return !is_jdk && made && made->is(Opcode::LoadField) &&
           (!made->has_receiver || made->operand(0).variable() == flow.function.self);
}

/// Where a library is missing, only its name shows that a method gives a number or a boolean.
bool measures(std::string_view name) {
    constexpr auto measuring = std::to_array<std::string_view>(
        {"length", "size", "count", "hashCode", "indexOf", "lastIndexOf", "ordinal", "charAt", "equals", "contains",
         "startsWith", "endsWith", "matches", "isEmpty", "isBlank", "isPresent", "getSize", "getPort"});
    return std::ranges::count(measuring, name) != 0 ||
           std::ranges::any_of(std::array{"Int", "Integer", "Long", "Double", "Boolean"},
                               [&](std::string_view type) { return name.ends_with(type); });
}

void add_arguments(const Instruction& call, Inputs& inputs) {
    for (const Operand& argument : call.arguments()) inputs.push_back(&argument);
}

/// Walks back over straight code and branches, and counts.
class ListSize {
public:
    ListSize(const FunctionFlow& flow, VarId list) : flow_(flow), list_(flow.name_of(list)) {}

    std::optional<size_t> before(BlockId block, uint32_t end) {
        const Function& function = flow_.function;
        int64_t change = 0;
        for (uint32_t i = end; i-- > function.blocks[block].instructions.first;) {
            if (budget_-- <= 0) return std::nullopt;
            const Instruction& each = function.instructions[InstructionId(i)];
            if (each.is(Opcode::Copy) || !uses_list(each)) continue;
            if (!each.is(Opcode::Call)) return std::nullopt;
            if (flow_.constructs(each)) return each.arguments().empty() ? changed(0, change) : std::nullopt;
            const MethodModel& called = flow_.model(each);
            if (called.taint.role == model::Role::Append) {
                ++change;
            } else if (called.taint.role == model::Role::Take) {
                --change;
            } else if (!called.changes_nothing()) {
                return std::nullopt;
            }
        }
        std::optional<size_t> common;
        for (EdgeId id : function.incoming(block)) {
            const CfgEdge& edge = function.edges[id];
            if (!flow_.is_live(id)) continue;
            if (edge.from >= block || edge.kind == EdgeKind::Exception || budget_-- <= 0) return std::nullopt;
            std::optional<size_t> size = before(edge.from, function.blocks[edge.from].instructions.last);
            if (!size || (common && common != size)) return std::nullopt;
            common = size;
        }
        return common ? changed(*common, change) : std::nullopt;
    }

private:
    static std::optional<size_t> changed(size_t size, int64_t change) {
        int64_t sum = static_cast<int64_t>(size) + change;
        return sum < 0 ? std::nullopt : std::optional(static_cast<size_t>(sum));
    }

    bool uses_list(const Instruction& instruction) const {
        return std::ranges::any_of(instruction.operands(), [&](const Operand& operand) {
            return operand.variable() && flow_.name_of(operand.variable()) == list_;
        });
    }

    const FunctionFlow& flow_;
    const ObjectName& list_;
    int budget_ = 400;
};

/// What `name.substring(name.lastIndexOf('.'))` and the like cannot hold.
Checks checks_in_suffix(const FunctionFlow& flow, const Operand& start, SinkKind kind) {
    const Instruction* made = flow.origin(start.variable());
    if (made && made->is(Opcode::Binary) && made->op == Operator::Add) made = flow.origin(made->operand(0).variable());
    if (!made || !made->is(Opcode::Call) || flow.called_name(*made) != "lastIndexOf" || made->operand_count != 2)
        return 0;
    std::optional<std::string> last = ascii_text(flow.constant(*made, made->operand(1)));
    return kind == SinkKind::PathTraversal && last ? checks_if_absent(kind, *last) : Checks();
}

/// What the earlier calls on a builder have put into it.
std::string text_built_before(const FunctionFlow& flow, const Instruction& call) {
    constexpr ptrdiff_t most_instructions = 200;
    VarId builder = call.operand(0).variable();
    std::string text;
    const Instruction* first = &call - std::min(&call - flow.function.instructions.data(), most_instructions);
    for (const Instruction* each = first; builder && each != &call; ++each) {
        if (!each->is(Opcode::Call) || !each->has_receiver || each->operand_count != 2) continue;
        VarId receiver = each->operand(0).variable();
        if (receiver && flow.name_of(receiver) == flow.name_of(builder) &&
            (flow.returns_receiver(*each) || is_string(flow.function.type_of(each->operand(1))))) {
            text += flow.known_text(*each, each->operand(1));
        }
    }
    return text;
}

}  // namespace

Inputs inputs_of(const FunctionFlow& flow, const Instruction& call, const Operand* target) {
    const MethodModel& called = flow.model(call);
    Inputs inputs;
    if (called.taint.transfers) {
        for (const auto& [from, to] : *called.taint.transfers) {
            if (target ? !is_among(call, *target, to) : !to.has(model::Slot::result())) continue;
            for (const Operand& operand : call.operands()) {
                if (is_among(call, operand, from)) inputs.push_back(&operand);
            }
        }
        return inputs;
    }
    // A file's content is not its name, and a query's result is not the query.
    if (!called.taint.sinks.empty()) return inputs;
    if (target) {
        bool is_receiver = call.has_receiver && target == call.first_operand;
        if (is_receiver && (flow.constructs(call) || called.changes.has(model::Slot::receiver())))
            add_arguments(call, inputs);
    } else if (!call.call().method && measures(flow.called_name(call))) {
        return inputs;
    } else if (flow.is_static(call)) {
        add_arguments(call, inputs);
    } else if (!is_service(flow, call)) {
        auto may_map = [&](const Operand& argument) { return is_function_value(flow, argument); };
        if (!called.calls.empty() || std::ranges::none_of(call.arguments(), may_map))
            inputs.push_back(call.first_operand);
    }
    return inputs;
}

Inputs inputs_of_function(const FunctionFlow& flow, const Instruction& call) {
    Inputs inputs;
    if (flow.is_static(call) || flow.constructs(call)) {
        for (const Operand& argument : call.arguments()) {
            if (!is_function_value(flow, argument) && flow.model(call).taint.sinks.empty()) inputs.push_back(&argument);
        }
    } else if (!is_service(flow, call)) {
        inputs.push_back(call.first_operand);
    }
    return inputs;
}

Checks checks_in_transfer(const FunctionFlow& flow, const Instruction& call, const Operand& input, SinkKind kind) {
    model::Role role = flow.model(call).taint.role;
    const Operand* first = flow.role_operand(call, 0);
    if ((role == model::Role::Replace || role == model::Role::ReplacePattern) && &input == first) {
        const Operand* target = flow.role_operand(call, 1);
        const Operand* replacement = flow.role_operand(call, 2);
        std::optional<std::string> removed = target ? ascii_text(flow.constant(call, *target)) : std::nullopt;
        if (!removed || !replacement) return 0;
        return role == model::Role::Replace ? checks_if_absent(kind, *removed) : checks_if_removed(kind, *removed);
    }
    if (role == model::Role::Suffix && flow.role_operand(call, 1))
        return checks_in_suffix(flow, *flow.role_operand(call, 1), kind);
    if (role == model::Role::Child && &input == first && kind == SinkKind::PathTraversal) return Check::Relative;
    if (role == model::Role::Format && first && &input != first) {
        std::string format = flow.known_text(call, *first);
        size_t place = format.find_first_of("%{");
        // In `%s/users/%s`, the first value is a base that the program chooses.
        if (place == 0 && is_about_urls(kind)) return checks_if_after(kind, format);
        return checks_if_after(kind, format.substr(0, place));
    }
    if (call.has_receiver && &input != call.first_operand && flow.called_name(call) == "append")
        return checks_if_after(kind, text_built_before(flow, call));
    return 0;
}

std::optional<size_t> list_size_before(const FunctionFlow& flow, const Instruction& instruction, VarId list) {
    InstructionId id = flow.function.id_of(instruction);
    return ListSize(flow, list).before(flow.function.block_of(id), id.index);
}

}  // namespace flowlens::taint
