// The worklist of the search, and its moves within one function.
#include "analysis/taint/search.h"

#include <algorithm>

#include "analysis/base/cancellation.h"

namespace flowlens::taint {
namespace {

/// A step is one instruction. Entering a member costs as much as it has, so the budget also bounds the code analysed.
constexpr size_t most_search_steps = 40'000;
constexpr size_t longest_path = 100;

bool contradicts(const Constant& value, Shown shown) {
    if (shown == Shown::Null || shown == Shown::NonNull) return value.is_null() != (shown == Shown::Null);
    return value.kind() == ValueKind::Boolean && value.as_boolean() != (shown == Shown::True);
}

bool is_whole_number(const Constant& value, int64_t number) {
    return value.is_integral() && value.as_integer() == number;
}

}  // namespace

void Search::start(const ValueAt& value, AccessPath path) {
    Tracked tracked{value.variable, std::move(path)};
    if (!value.variable) return;
    if (!value.place.instruction) return enqueue({value.place.flow, Function::entry(), 0, std::move(tracked)});
    SearchState state = before(value.place, std::move(tracked), {});
    state.position += value.is_after ? 1 : 0;
    enqueue(std::move(state));
}

bool Search::run() {
    while (!work_.empty() && !found_ && steps_ < most_search_steps) {
        throw_if_cancelled(program_.stop);
        std::tie(at_, from_) = std::move(work_.front());
        work_.pop_front();
        walk();
    }
    return static_cast<bool>(found_);
}

SearchState Search::before(CodePoint point, Tracked tracked, QuestionId question) {
    InstructionId id = point.flow->function.id_of(*point.instruction);
    return {point.flow, point.flow->function.block_of(id), id.index, std::move(tracked), question};
}

SearchState Search::at_exit(const FunctionFlow& function, Tracked tracked, QuestionId question) {
    BlockId exit = function.function.exit();
    return {&function, exit, function.function.blocks[exit].instructions.first, std::move(tracked), question};
}

void Search::enqueue(SearchState state) {
    Tracked& tracked = state.tracked;
    if (tracked.variable) {
        const Type* type = state.flow->function.variables[tracked.variable].type;
        if (goal_ != Goal::Trace && !can_carry_text(type)) return;
        if (is_immutable(type)) tracked.path.clear();
        if (tracked.variable == tracked.pending.variable) tracked.checks |= std::exchange(tracked.pending, {}).checks;
    }
    if (is_safe(tracked.checks) || !seen_.insert(state).second) return;
    if (entered_.insert(&state.flow->member).second) steps_ += state.flow->tree().size();
    work_.emplace_back(std::move(state), from_);
}

void Search::follow(const Instruction& instruction, const Operand& operand, AccessPath path, Checks more) {
    Tracked tracked = at_.tracked;
    tracked.path = std::move(path);
    tracked.checks |= more;
    follow({at_.flow, &instruction}, operand, std::move(tracked), at_.question);
}

void Search::follow(CodePoint point, const Operand& operand, Tracked tracked, QuestionId question) {
    tracked.variable = operand.variable();
    if (tracked.variable) return enqueue(before(point, std::move(tracked), question));
    if (operand.node) end_trace({FlowStep::Made, point.flow, operand.node});
}

void Search::pass(FlowStep step) {
    if (step.node) from_ = visits_.add({from_, step});
}

void Search::end_trace(FlowStep step) {
    if (goal_ == Goal::Trace && step.node) visits_.add({from_, step});
}

void Search::walk() {
    const Function& function = flow().function;
    for (++steps_; at_.position > function.blocks[at_.block].instructions.first; ++steps_) {
        --at_.position;
        if (!cross(function.instructions[InstructionId(at_.position)]) || found_) return;
    }
    if (at_.block == Function::entry()) return leave_function();
    leave_block();
}

void Search::leave_block() {
    const Function& function = flow().function;
    for (EdgeId id : function.incoming(at_.block)) {
        const CfgEdge& edge = function.edges[id];
        bool is_thrown = edge.kind == EdgeKind::Exception;
        if (!flow().is_live(id) || (is_thrown && at_.block == function.exit())) continue;
        const BasicBlock& from = function.blocks[edge.from];
        SearchState state{at_.flow, edge.from, from.instructions.last, at_.tracked, at_.question};
        if (is_thrown && !from.empty()) --state.position;
        if (assume_edge(edge, state.tracked)) enqueue(std::move(state));
    }
}

/// False if the tracked value is a constant on that edge.
bool Search::assume_edge(const CfgEdge& edge, Tracked& tracked) const {
    if (goal_ != Goal::Remote || edge.kind == EdgeKind::Next || edge.kind == EdgeKind::Exception) return true;
    const Instruction& test = flow().function.code(edge.from).back();
    auto is_tracked = [&](VarId variable) {
        std::optional<Overlap> overlap = flow().overlap(tracked.variable, tracked.path, variable);
        return overlap && overlap->is_exact;
    };
    if (test.is(Opcode::Switch))
        return edge.kind != EdgeKind::Case ||
               std::ranges::none_of(copied_from(flow(), test.operand(0).variable()), is_tracked);
    if (!test.is(Opcode::Branch)) return true;
    bool holds = edge.kind == EdgeKind::True;
    if (test.operand_count == 1) {
        assume(test.operand(0), holds ? Shown::True : Shown::False, tracked);
        return true;
    }
    assume_comparison(test, holds, tracked);
    if (test.op != (holds ? Operator::Equal : Operator::NotEqual)) return true;
    // This is what makes `if (name != null && !isValid(name)) throw …` a guard.
    return !(test.operand(1).constant() && is_tracked(test.operand(0).variable())) &&
           !(test.operand(0).constant() && is_tracked(test.operand(1).variable()));
}

void Search::assume_comparison(const Instruction& test, bool holds, Tracked& tracked) const {
    bool is_mirrored = static_cast<bool>(test.operand(0).constant());
    const Operand& tested = test.operand(is_mirrored ? 1 : 0);
    const Constant* other = flow().constant(test, test.operand(is_mirrored ? 0 : 1));
    if (!other) return;
    auto is = [&](Operator if_true, Operator if_false) { return test.op == (holds ? if_true : if_false); };
    bool is_equal = is(Operator::Equal, Operator::NotEqual);
    bool differs = is(Operator::NotEqual, Operator::Equal);
    if (other->kind() == ValueKind::Boolean && (is_equal || differs))
        return assume(tested, other->as_boolean() == is_equal ? Shown::True : Shown::False, tracked);
    const Instruction* made = flow().origin(tested.variable());
    if (!made || !made->is(Opcode::Call)) return;
    if (other->is_null()) {
        if (flow().model(*made).taint == model::Taint())
            assume(tested, is_equal ? Shown::Null : Shown::NonNull, tracked);
    } else if (is_whole_number(*other, '/') && differs) {
        assume(tested, Shown::NotSlash, tracked);
    } else if ((is_whole_number(*other, -1) &&
                (is_equal || (!is_mirrored && is(Operator::LessEqual, Operator::Greater)))) ||
               (is_whole_number(*other, 0) && !is_mirrored && is(Operator::Less, Operator::GreaterEqual))) {
        assume(tested, Shown::Negative, tracked);
    }
}

void Search::assume(const Operand& operand, Shown shown, Tracked& tracked) const {
    VarId variable = operand.variable();
    if (flow().definitions(variable).empty()) return;
    auto& [latest, earlier] = tracked.assumed;
    if (latest.variable && latest.variable != variable) earlier = latest;
    latest = {variable, shown};
}

bool Search::cross_assumed(const Instruction& definition, Shown shown) {
    switch (definition.opcode) {
        case Opcode::Copy:
        case Opcode::Convert:
        case Opcode::Return:
        case Opcode::Box:
        case Opcode::Unbox:
            if (ConstantId constant = definition.operand(0).constant())
                return !contradicts(flow().function.constants[constant], shown);
            assume(definition.operand(0), shown, at_.tracked);
            break;
        case Opcode::Unary:
            if (definition.op == Operator::Not)
                assume(definition.operand(0), shown == Shown::True ? Shown::False : Shown::True, at_.tracked);
            break;
        case Opcode::Binary:
            if (is_comparison(definition.op)) assume_comparison(definition, shown == Shown::True, at_.tracked);
            break;
        default: break;
    }
    return true;
}

bool Search::cross(const Instruction& instruction) {
    Tracked& tracked = at_.tracked;
    Shown shown = Shown::Nothing;
    for (Assumption& assumed : tracked.assumed) {
        if (assumed.variable && assumed.variable == instruction.result) shown = std::exchange(assumed, {}).shown;
    }
    if (shown != Shown::Nothing && !cross_assumed(instruction, shown)) return false;
    if (tracked.variable && instruction.result == tracked.variable) {
        follow_definition(instruction);
        return false;
    }
    if (!tracked.variable) {
        const FieldSymbol* field = tracked.path.front().field;
        if (instruction.is(Opcode::LoadField) && &instruction.field() == field && !is_immutable(field->type()))
            follow_field_uses(*field);
        if (!instruction.is(Opcode::StoreField) || &instruction.field() != field) return true;
        pass({FlowStep::Assigned, at_.flow, instruction.target});
        follow(instruction, instruction.operand(0), without_first(tracked.path));
        return false;
    }
    switch (instruction.opcode) {
        case Opcode::Call: return cross_call(instruction, shown);
        case Opcode::StoreField:
            return !instruction.has_receiver ||
                   cross_store(instruction, instruction.operand(0), Selector::of_field(instruction.field()),
                               instruction.operand(1));
        case Opcode::StoreElement:
            return cross_store(instruction, instruction.operand(0),
                               Selector::of_key(flow().constant(instruction, instruction.operand(1))),
                               instruction.operand(2));
        case Opcode::Lambda: follow_captured_changes(instruction); return true;
        default: return true;
    }
}

bool Search::cross_store(const Instruction& store, const Operand& object, Selector part, const Operand& value) {
    std::optional<Overlap> overlap = flow().overlap(at_.tracked.variable, at_.tracked.path, object.variable());
    if (!overlap) return true;
    AccessPath& path = overlap->path;
    // A container that was passed on as a whole has the fields of its elements.
    bool is_of_elements = !path.empty() && part.is_element() && !path.front().is_element();
    if (!path.empty() && !is_of_elements && !path.front().may_be(part)) return true;
    Restored restored(from_);
    pass(store.target && store.is(Opcode::StoreField)
             ? FlowStep{FlowStep::Assigned, at_.flow, store.target}
             : FlowStep{FlowStep::Added, at_.flow, store.is_hidden() ? NodeId() : store.node});
    follow(store, value, is_of_elements ? path : without_first(path));
    return !overlap->is_exact || path.empty() || !path.front().is_surely(part);
}

void Search::follow_definition(const Instruction& definition) {
    const Function& function = flow().function;
    const AccessPath path = at_.tracked.path;
    if (function.variables[definition.result].local) pass({FlowStep::Assigned, at_.flow, definition.target});
    switch (definition.opcode) {
        case Opcode::Call: return follow_result(definition);
        case Opcode::Concat:
            at_.tracked.checks &= ~Check::InFolder;
            follow(definition, definition.operand(0), {});
            return follow(definition, definition.operand(1), {},
                          checks_if_after(kind_, flow().known_text(definition, definition.operand(0))));
        case Opcode::LoadField: {
            AccessPath longer = inside(Selector::of_field(definition.field()), path);
            if (definition.has_receiver) return follow(definition, definition.operand(0), std::move(longer));
            if (!definition.field().in_workspace()) break;
            at_.tracked.variable = {};
            at_.tracked.path = std::move(longer);
            if (definition.field().has(Flag::Final)) return follow_field_uses(definition.field());
            return enqueue(at_);
        }
        case Opcode::LoadElement:
            return follow(definition, definition.operand(0),
                          inside(Selector::of_key(flow().constant(definition, definition.operand(1))), path));
        case Opcode::ArrayOf: {
            bool has_index = !path.empty() && path.front().kind == Selector::Index;
            for (size_t i = 0; i < definition.operand_count; ++i) {
                if (has_index && path.front().value != i) continue;
                follow(definition, definition.operand(i),
                       has_index ? without_first(path) : without_leading_elements(path));
            }
            return;
        }
        case Opcode::Lambda:
            // A function stands for what it returns, as a container does for its elements.
            if (const FunctionFlow* lambda = flow().member.function(definition.function()))
                follow_returns(*lambda, at_.tracked, at_.question);
            return;
        case Opcode::New:
            if (definition.has_receiver && !path.empty()) follow(definition, definition.operand(0), path);
            break;
        case Opcode::Unknown:
            if (definition.operand_count == 1 && flow().tree().is(definition.node, Kind::Select))
                return follow(definition, definition.operand(0),
                              inside(Selector::named(flow().tree()[definition.node].name.text()), path));
            // In an anonymous subclass of a missing class, a captured local could be a field of that class.
            if (LocalId local = definition.node ? function.typed->local(definition.node) : LocalId()) {
                at_.tracked.variable = function.variable_of(local);
                if (at_.tracked.variable) return enqueue(at_);
            }
            break;
        case Opcode::NewArray:
        case Opcode::ClassLiteral:
        case Opcode::Catch: break;
        default:
            for (const Operand& operand : definition.operands()) follow(definition, operand, path);
            return;
    }
    end_trace({FlowStep::Made, at_.flow, definition.node});
}

void Search::follow_returns(const FunctionFlow& function, const Tracked& tracked, QuestionId question) {
    for (const Instruction& each : function.function.instructions) {
        if (!each.is(Opcode::Return) || each.operand_count == 0 || !function.is_reached(each)) continue;
        Restored restored(from_);
        pass({FlowStep::Returned, &function, each.node});
        follow({&function, &each}, each.operand(0), {{}, tracked.path, tracked.checks}, question);
    }
}

/// As in `names.forEach(name -> text.append(name))`.
void Search::follow_captured_changes(const Instruction& lambda) {
    const FunctionFlow* inner = flow().member.function(lambda.function());
    if (!inner || is_immutable(flow().function.variables[at_.tracked.variable].type)) return;
    for (size_t i = 0; i < std::min(lambda.arguments().size(), inner->function.captures.size()); ++i) {
        std::optional<Overlap> overlap =
            flow().overlap(at_.tracked.variable, at_.tracked.path, lambda.arguments()[i].variable());
        if (overlap)
            enqueue(at_exit(*inner, {inner->function.captures[i], overlap->path, at_.tracked.checks}, at_.question));
    }
}

void Search::add_steps(VisitId from, VisitId until, std::vector<FlowStep>& steps) const {
    for (VisitId id = from; id && id != until && steps.size() < longest_path; id = visits_[id].next) {
        const Visit& visit = visits_[id];
        if (visit.step &&
            (steps.empty() || steps.back().node != visit.step->node || steps.back().flow != visit.step->flow))
            steps.push_back(*visit.step);
        if (visit.reused_entry) add_steps(visit.reused_entry, visit.reused_until, steps);
    }
}

std::vector<FlowStep> Search::path() const {
    std::vector<FlowStep> steps;
    add_steps(found_, {}, steps);
    return steps;
}

std::vector<TracedStep> Search::tree() const {
    std::vector<TracedStep> steps;
    IdVector<VisitId, std::optional<size_t>> nearest;
    nearest.reserve(visits_.size());
    for (const Visit& visit : visits_) {
        std::optional<size_t> shown = visit.next ? nearest[visit.next] : std::nullopt;
        if (visit.step && steps.size() < most_traced_steps) {
            auto same = std::ranges::find_if(steps, [&](const TracedStep& other) {
                return other.parent == shown && other.step.flow == visit.step->flow &&
                       other.step.node == visit.step->node && other.step.kind == visit.step->kind;
            });
            size_t index = same - steps.begin();
            if (same == steps.end()) steps.push_back({*visit.step, shown});
            shown = index;
        }
        nearest.push_back(shown);
    }
    return steps;
}

}  // namespace flowlens::taint
