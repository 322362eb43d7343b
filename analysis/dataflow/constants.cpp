#include "analysis/dataflow/constants.h"

#include <algorithm>

#include "analysis/dataflow/constant_propagation.h"

namespace flowlens {

struct Constants::Solution {
    struct BlockReach {
        Reach reach = Reach::Unreachable;
        bool is_classified = false;
        NodeId cause;
    };

    Solution(const Function& analysed, ValueSource* source, Switches switches)
        : function(analysed),
          propagation(analysed, analysed.shared_variables, source, switches, ConstantPropagation::Unassigned::Nac),
          blocks(analysed.blocks.size()) {
        Solver(function, propagation).solve();
        classify_blocks();
    }

    bool is_open(const CfgEdge& edge) const { return !edge.switched_off && propagation.allows(edge); }

    /// Gives `found` to the blocks without a class that `start` leads to along such edges.
    template <class Follow>
    void flood(BlockId start, const BlockReach& found, Follow follow) {
        absl::InlinedVector<BlockId, 32> work{start};
        while (!work.empty()) {
            BlockId block = work.back();
            work.pop_back();
            if (blocks[block].is_classified) continue;
            blocks[block] = found;
            for (const CfgEdge& edge : function.outgoing(block)) {
                if (follow(edge)) work.push_back(edge.to);
            }
        }
    }

    void classify_blocks() {
        flood(Function::entry(), {Reach::Reached, true, {}}, [&](const CfgEdge& edge) { return is_open(edge); });
        all_reached = std::ranges::all_of(blocks, &BlockReach::is_classified);
        if (all_reached) return;

        auto flood_switched_off = [&] {
            for (const CfgEdge& edge : function.edges) {
                if (!edge.switched_off || !blocks[edge.from].is_classified) continue;
                flood(edge.to, {Reach::SwitchedOff, true, {}}, [](const CfgEdge&) { return true; });
            }
        };
        flood_switched_off();
        for (const CfgEdge& edge : function.edges) {
            if (blocks[edge.from].reach != Reach::Reached || blocks[edge.to].is_classified) continue;
            flood(edge.to, {Reach::Unreachable, true, function.code(edge.from).back().node},
                  [](const CfgEdge& next) { return !next.switched_off; });
        }
        flood_switched_off();
    }

    bool is_reached(const Instruction& instruction) const {
        return all_reached || blocks[function.block_of(function.id_of(instruction))].reach == Reach::Reached;
    }

    /// Meets `value(instruction, site)` over the sites that are reached.
    template <class ValueAt>
    Value joined(std::span<const Site> sites, ValueAt value) const {
        ValueRef all;
        for (const Site& site : sites) {
            if (blocks[site.block].reach == Reach::Reached) {
                all = all.met_with(value(function.instructions[site.instruction], site));
            }
        }
        return all.value();
    }

    std::span<const Site> places_of(NodeId node) const {
        std::span<const Site> starts = function.sites(node, SiteRole::Statement);
        return starts.empty() ? function.sites(node, SiteRole::Origin) : starts;
    }

    const Function& function;
    ConstantPropagation propagation;
    IdVector<BlockId, BlockReach> blocks;
    bool all_reached = false;
};

namespace {

/// Whether its result is its node's own value, and no conversion of that.
bool computes_its_node(const Instruction& instruction) {
    bool converts = instruction.is(Opcode::Convert) || instruction.is(Opcode::Box) || instruction.is(Opcode::Unbox);
    return instruction.result && !converts && !instruction.is_hidden() && !instruction.is(Opcode::Outer);
}

/// Of `a && b && …` or `a || b || …`, given those of the operands in their order.
void add_operand_outcomes(Outcomes& whole, Operator op, Outcomes operand) {
    if (op == Operator::And) whole = {operand.can_be_true, whole.can_be_false || operand.can_be_false};
    if (op == Operator::Or) whole = {whole.can_be_true || operand.can_be_true, operand.can_be_false};
}

}  // namespace

Constants::Constants(const Function& function, ValueSource* source, Switches switches)
    : solution_(std::make_unique<Solution>(function, source, switches)) {}
Constants::Constants(Constants&&) noexcept = default;
Constants& Constants::operator=(Constants&&) noexcept = default;
Constants::~Constants() = default;

const Function& Constants::function() const { return solution_->function; }
Reach Constants::reach(BlockId block) const { return solution_->blocks[block].reach; }
Value Constants::input(VarId variable) const { return solution_->propagation.input(variable).value(); }

bool Constants::is_taken(EdgeId edge) const {
    return reach(function().edges[edge].from) == Reach::Reached && solution_->is_open(function().edges[edge]);
}

const Constant* Constants::constant_operand(const Instruction& instruction, size_t position) const {
    const Constant* constant = solution_->propagation.operand(instruction, position).constant();
    return constant && solution_->is_reached(instruction) ? constant : nullptr;
}

const Constant* Constants::constant_result(const Instruction& instruction) const {
    const Constant* constant = solution_->propagation.result(instruction).constant();
    return constant && !instruction.is(Opcode::Switch) && solution_->is_reached(instruction) ? constant : nullptr;
}

Value Constants::operand(const Instruction& instruction, size_t position) const {
    return solution_->is_reached(instruction) ? solution_->propagation.operand(instruction, position).value() : Value();
}

Value Constants::result(const Instruction& instruction) const {
    if (!solution_->is_reached(instruction)) return {};
    return instruction.is(Opcode::Switch) ? Value::nac() : solution_->propagation.result(instruction).value();
}

Value Constants::returned() const {
    const Function& code = function();
    if (code.typed->body && !code.typed->body->errors.empty()) return Value::nac();
    Value all;
    for (EdgeId edge : code.incoming(code.exit())) {
        if (code.edges[edge].kind == EdgeKind::Exception || !is_taken(edge)) continue;
        const Instruction& last = code.code(code.edges[edge].from).back();
        all.meet(last.operand_count == 1 ? operand(last, 0) : Value::nac());
    }
    return all;
}

Value Constants::value_of(NodeId expression) const {
    const Tree& tree = function().typed->tree();
    const ConstantPropagation& values = solution_->propagation;
    expression = tree.without_parentheses(expression);
    if (std::span<const Site> uses = function().sites(expression, SiteRole::Operand); !uses.empty()) {
        return solution_->joined(
            uses, [&](const Instruction& user, const Site& site) { return values.operand(user, site.operand); });
    }
    if (const Constant* constant = function().typed->constant(expression)) return Value(*constant);

    // It was computed straight into a variable.
    if (tree.is(expression, Kind::Chain)) expression = tree.children(expression).back();
    std::vector<Site> makers;
    for (const Site& site : function().sites(expression, SiteRole::Origin)) {
        if (computes_its_node(function().instructions[site.instruction])) makers.push_back(site);
    }
    if (makers.empty() || tree.is(expression, Kind::Assign) || tree.is(expression, Kind::Increment)) {
        return Value::nac();
    }
    return solution_->joined(makers, [&](const Instruction& maker, const Site&) { return values.result(maker); });
}

Value Constants::stored_at(NodeId target) const {
    const ConstantPropagation& values = solution_->propagation;
    return solution_->joined(function().sites(target, SiteRole::Target), [&](const Instruction& store, const Site&) {
        return store.result ? values.result(store) : values.operand(store, store.operand_count - 1);
    });
}

Value Constants::operand_in_all_copies(const Instruction& instruction, size_t position) const {
    NodeId written = instruction.operand(position).node;
    return solution_->joined(function().sites(instruction.node, SiteRole::Origin),
                             [&](const Instruction& copy, const Site&) {
                                 bool is_copy = copy.opcode == instruction.opcode && position < copy.operand_count &&
                                                copy.operand(position).node == written;
                                 return is_copy ? solution_->propagation.operand(copy, position) : ValueRef();
                             });
}

Outcomes outcomes_of(const Function& function, NodeId condition, absl::FunctionRef<bool(EdgeId)> is_taken) {
    const Tree& tree = function.typed->tree();
    condition = tree.without_parentheses(condition);
    Outcomes found;
    bool is_tested = false;
    for (const Site& site : function.sites(condition, SiteRole::Origin)) {
        if (!function.instructions[site.instruction].is(Opcode::Branch)) continue;
        is_tested = true;
        for (EdgeId edge : function.blocks[site.block].outgoing) {
            if (!is_taken(edge) || function.edges[edge].kind == EdgeKind::Exception) continue;
            (function.edges[edge].kind == EdgeKind::True ? found.can_be_true : found.can_be_false) = true;
        }
    }
    if (is_tested) return found;
    if (tree.is(condition, Kind::Unary) && tree[condition].op == Operator::Not) {
        Outcomes negated = outcomes_of(function, tree.child(condition), is_taken);
        return {negated.can_be_false, negated.can_be_true};
    }
    Operator op = tree.is(condition, Kind::Chain) ? tree[tree.children(condition).back()].op : Operator::None;
    if (!is_short_circuit(op)) return {true, true};
    for (NodeId part : tree.children(condition)) {
        add_operand_outcomes(found, op,
                             outcomes_of(function, tree.is(part, Kind::Operation) ? tree.child(part) : part, is_taken));
    }
    return found;
}

Outcomes Constants::outcomes(NodeId condition) const {
    return outcomes_of(function(), condition, [&](EdgeId edge) { return is_taken(edge); });
}

Reach Constants::reach(NodeId node) const {
    if (solution_->all_reached) return Reach::Reached;
    std::span<const Site> places = solution_->places_of(node);
    Reach best = places.empty() ? Reach::Reached : Reach::Unreachable;
    for (const Site& place : places) best = std::min(best, reach(place.block));
    return best;
}

NodeId Constants::ruled_out_by(NodeId node) const {
    for (const Site& place : solution_->places_of(node)) {
        if (NodeId cause = solution_->blocks[place.block].cause) return cause;
    }
    return {};
}

Value captured_value(const Function& function, VarId capture, const Constants& parent) {
    const Function& outer = parent.function();
    LocalId local = function.variables[capture].local;
    if (!local) return Value::nac();
    Value all;
    for (const Site& site : outer.sites(function.definition, SiteRole::Origin)) {
        const Instruction& definition = outer.instructions[site.instruction];
        if (!definition.is(Opcode::Lambda) && !definition.is(Opcode::Class)) continue;
        // The captures are in the order of their locals.
        std::span<const Operand> captured = definition.arguments();
        auto found = std::partition_point(captured.begin(), captured.end(), [&](const Operand& operand) {
            return outer.variables[operand.variable()].local < local;
        });
        if (found != captured.end()) all.meet(parent.operand(definition, &*found - definition.first_operand));
    }
    return all;
}

Value CapturedValues::input(VarId variable) {
    bool is_capture = function_.variables[variable].kind == VarKind::Capture;
    return is_capture ? captured_value(function_, variable, parent_) : Value::nac();
}

IdVector<FunctionId, Constants> member_constants(const MemberIr& member, Switches switches) {
    IdVector<FunctionId, Constants> all;
    all.reserve(member.functions.size());
    for (const Function& function : member.functions) {
        if (!function.parent) {
            all.emplace_back(function, nullptr, switches);
            continue;
        }
        CapturedValues captures(function, all[function.parent]);
        Constants::Solution& solution = *all.emplace_back(function, &captures, switches).solution_;
        if (all[function.parent].reach(function.definition) == Reach::Reached) continue;
        solution.blocks.assign(solution.blocks.size(), {Reach::SwitchedOff, true, {}});
        solution.all_reached = false;
    }
    return all;
}

}  // namespace flowlens
