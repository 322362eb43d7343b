#include "analysis/taint/function_flow.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <utility>

#include "analysis/decls/field_access.h"
#include "analysis/models/call_model.h"
#include "analysis/models/entry_search.h"
#include "analysis/paths/path_facts.h"
#include "analysis/taint/checks.h"

namespace flowlens::taint {
namespace {

/// How many concatenations `known_text` looks through.
constexpr int longest_known_text = 48;

/// Works out `"abc".charAt(1)`, so that a branch on it is decided.
class ConstantCharacters : public ValueSource {
public:
    Value call(const Instruction& call, std::span<const Value> operands) override {
        const MethodSymbol* method = call.call().method;
        if (!method || method->name != "charAt" || operands.size() != 2) return Value::nac();
        if (operands[0].is_nac() || operands[1].is_nac()) return Value::nac();
        const Constant* text = operands[0].constant();
        const Constant* index = operands[1].constant();
        if (!text || !index) return Value::undef();
        auto at = static_cast<size_t>(index->as_integer());
        if (text->kind() != ValueKind::String || at >= text->as_string().size()) return Value::nac();
        return Value(Constant::integer(ValueKind::Char, text->as_string()[at]));
    }
};

Constants constants_with_characters(const Function& function) {
    ConstantCharacters characters;
    return Constants(function, &characters);
}

bool is_any_of(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
}

bool starts_with_capital(std::string_view name) {
    return !name.empty() && absl::ascii_isupper(static_cast<unsigned char>(name.front()));
}

}  // namespace

bool can_carry_text(const Type* type) {
    type = leftmost_bound(type);
    if (type->is(TypeKind::Array))
        return type->inner->is(TypeKind::Byte) || type->inner->is(TypeKind::Char) || can_carry_text(type->inner);
    if (unboxed(type) || type->is(TypeKind::Void)) return false;
    if (!type->symbol) return true;
    std::string_view name = type->symbol->binary_name;
    if (type->symbol->has(Flag::Enum) || name.starts_with("java.time.") || name.starts_with("java.math.")) return false;
    if (is_any_of(name, {"java.util.UUID", "java.util.Date", "java.sql.Date", "java.sql.Timestamp", "java.lang.Number",
                         "java.lang.Class", "java.nio.charset.Charset"})) {
        return false;
    }
    auto carries = [](const Type* argument) { return !argument->is(TypeKind::Class) || can_carry_text(argument); };
    return !name.starts_with("java.util.") || type->arguments.empty() || std::ranges::any_of(type->arguments, carries);
}

bool is_immutable(const Type* type) {
    return type->symbol && is_any_of(type->symbol->binary_name, {"java.lang.String", "java.io.File", "java.net.URI",
                                                                 "java.net.URL", "java.nio.file.Path"});
}

bool is_among(const Instruction& call, const Operand& operand, model::SlotSet slots) {
    if (call.has_receiver && &operand == call.first_operand) return slots.has(model::Slot::receiver());
    return slots.has_argument(static_cast<size_t>(&operand - call.arguments().data()));
}

FunctionFlow::FunctionFlow(const MemberFlow& owner, const Function& code, const paths::FunctionPaths* paths)
    : member(owner),
      function(code),
      constants_(constants_with_characters(code)),
      live_(code.edges.size()),
      models_(code.instructions.size()),
      definitions_(code.variables.size()),
      names_(code.variables.size()) {
    for (EdgeId edge : code.edges.ids()) {
        if (constants_.is_taken(edge) && (!paths || paths->taken.contains(edge))) live_.add(edge);
    }
    for (const Instruction& each : code.instructions) {
        if (each.is(Opcode::Call)) models_[code.id_of(each)] = model_of(code, each).model;
        ConstantId copied = each.is(Opcode::Copy) ? each.operand(0).constant() : ConstantId();
        if (each.result && !(copied && code.constants[copied].is_null())) definitions_[each.result].push_back(&each);
    }
    for (VarId variable : code.variables.ids()) names_[variable].root = variable;
    for (const Instruction& each : code.instructions) {
        if (only_definition(each.result) == &each) names_[each.result] = derived_name(each);
    }
}

ObjectName FunctionFlow::derived_name(const Instruction& definition) const {
    VarId first = definition.operand_count > 0 ? definition.operand(0).variable() : VarId();
    auto part = [&](Selector selector) {
        ObjectName name = names_[first];
        name.path.push_back(selector);
        return name.path.size() <= longest_access_path ? name : ObjectName{definition.result};
    };
    if (!first) return {definition.result};
    switch (definition.opcode) {
        case Opcode::Copy:
        case Opcode::Cast:
        case Opcode::Convert:
        case Opcode::Outer: return names_[first];
        case Opcode::LoadField: return part(Selector::of_field(definition.field()));
        case Opcode::LoadElement: return part(Selector::of_key(constant(definition, definition.operand(1))));
        case Opcode::Call: break;
        default: return {definition.result};
    }
    if (is_static(definition)) return {definition.result};
    if (returns_receiver(definition)) return names_[first];
    const Operand* key = model(definition).taint.role == model::Role::Get ? role_operand(definition, 1) : nullptr;
    if (key) return part(Selector::of_key(constant(definition, *key)));
    if (!definition.arguments().empty()) return {definition.result};
    if (std::optional<Selector> got = property(definition, "get")) return part(*got);
    const MethodSymbol* method = definition.call().method;
    const FieldSymbol* namesake = method && method->in_workspace() ? method->owner->field(method->name) : nullptr;
    return namesake ? part(Selector::of_field(*namesake)) : ObjectName{definition.result};
}

const FunctionFlow* FunctionFlow::parent() const { return member.function(function.parent); }

const Instruction* FunctionFlow::creation() const {
    if (!function.parent) return nullptr;
    const Function& outer = parent()->function;
    for (const Site& site : outer.sites(function.definition, SiteRole::Origin)) {
        const Instruction& found = outer.instructions[site.instruction];
        if (found.is(Opcode::Lambda) || found.is(Opcode::Class)) return &found;
    }
    return nullptr;
}

bool FunctionFlow::is_reached(const Instruction& instruction) const {
    BlockId block = function.block_of(function.id_of(instruction));
    if (std::ranges::none_of(function.incoming(block), [&](EdgeId edge) { return is_live(edge); })) return false;
    const Instruction* made = creation();
    return !made || parent()->is_reached(*made);
}

const Constant* FunctionFlow::constant(const Instruction& instruction, const Operand& operand) const {
    if (operand.constant()) return &function.constants[operand.constant()];
    return constants_.constant_operand(instruction, static_cast<size_t>(&operand - instruction.first_operand));
}

std::string FunctionFlow::known_text(const Instruction& instruction, const Operand& operand, int depth) const {
    const Constant* value = constant(instruction, operand);
    bool is_text = value && (value->kind() == ValueKind::String || value->kind() == ValueKind::Char);
    if (std::optional<std::string> text = is_text ? ascii_text(value) : std::nullopt) return std::move(*text);
    const Instruction* made = depth < longest_known_text ? origin(operand.variable()) : nullptr;
    if (!made || !made->is(Opcode::Concat)) return {unknown_part};
    // A chain of concatenations leans to the left, so only that side is followed.
    return known_text(*made, made->operand(0), depth + 1) + known_text(*made, made->operand(1), longest_known_text);
}

std::span<const Instruction* const> FunctionFlow::definitions(VarId variable) const {
    if (!variable) return {};
    return {definitions_[variable].data(), definitions_[variable].size()};
}

const Instruction* FunctionFlow::only_definition(VarId variable) const {
    return definitions(variable).size() == 1 && !function.variables[variable].is_input() ? definitions_[variable][0]
                                                                                         : nullptr;
}

const Instruction* FunctionFlow::origin(VarId variable) const {
    const Instruction* found = only_definition(variable);
    while (found && (found->is(Opcode::Copy) || found->is(Opcode::Cast) || found->is(Opcode::Convert))) {
        const Instruction* earlier = only_definition(found->operand(0).variable());
        found = earlier && earlier < found ? earlier : nullptr;
    }
    return found;
}

std::optional<Overlap> FunctionFlow::overlap(VarId variable, const AccessPath& path, VarId other) const {
    if (!variable || !other) return std::nullopt;
    const ObjectName& own = names_[variable];
    const ObjectName& theirs = names_[other];
    if (own.root != theirs.root || theirs.path.size() < own.path.size()) return std::nullopt;
    if (!std::equal(own.path.begin(), own.path.end(), theirs.path.begin())) return std::nullopt;
    Overlap found{path};
    for (size_t i = own.path.size(); i < theirs.path.size(); ++i) {
        if (found.path.empty()) return Overlap{{}, false};
        if (!found.path.front().may_be(theirs.path[i])) return std::nullopt;
        found.is_exact = found.is_exact && found.path.front().is_surely(theirs.path[i]);
        found.path.erase(found.path.begin());
    }
    return found;
}

const MethodModel& FunctionFlow::model(const Instruction& call) const {
    static const MethodModel nothing;
    const MethodModel* found = models_[function.id_of(call)];
    return found ? *found : nothing;
}

const Operand* FunctionFlow::role_operand(const Instruction& call, size_t place) const {
    model::Slot slot = model(call).taint.role_operands[place];
    if (slot == model::Slot::receiver()) return call.has_receiver ? call.first_operand : nullptr;
    bool exists = slot.is_argument() && slot.position() < call.arguments().size();
    return exists ? &call.arguments()[slot.position()] : nullptr;
}

std::string_view FunctionFlow::called_name(const Instruction& call) const {
    if (constructs(call)) return {};
    if (call.call().method) return call.call().method->name.text();
    return call.is_hidden() && call.implied != Implied::Reference ? std::string_view() : tree()[call.node].name.text();
}

bool FunctionFlow::constructs(const Instruction& call) const {
    if (call.call().method) return call.call().method->is_constructor();
    return call.implied == Implied::SuperConstructor || (!call.is_hidden() && !tree().is(call.node, Kind::Call));
}

bool FunctionFlow::is_static(const Instruction& call) const {
    if (!call.has_receiver) return true;
    if (call.call().method || call.is_hidden() || !tree().is(call.node, Kind::Call)) return false;
    // Without a receiver it is imported, unless a missing superclass has it.
    if (!tree().as<ast::Call>(call.node).receiver) return function.owner && !function.owner->has_unknown_ancestor();
    const Instruction* receiver = only_definition(call.operand(0).variable());
    return receiver && receiver->is(Opcode::Unknown) && receiver->operand_count == 0 &&
           starts_with_capital(tree()[receiver->node].name.text());
}

bool FunctionFlow::returns_receiver(const Instruction& call) const {
    if (!call.has_receiver) return false;
    FieldAccess::Kind access = call.call().method ? call.call().method->field_access().kind : FieldAccess::None;
    return access == FieldAccess::Set || access == FieldAccess::BuilderSet || access == FieldAccess::BuilderAdd ||
           returns_slot(model(call), model::Slot::receiver());
}

std::optional<Selector> FunctionFlow::property(const Instruction& call, std::string_view prefix) const {
    std::string_view name = called_name(call);
    if (!name.starts_with(prefix) || !starts_with_capital(name.substr(prefix.size()))) return std::nullopt;
    std::string field(name.substr(prefix.size()));
    field.front() = absl::ascii_tolower(static_cast<unsigned char>(field.front()));
    return Selector::named(field);
}

MemberFlow::MemberFlow(std::shared_ptr<const MemberIr> code) : ir_(std::move(code)) {
    if (!ir_->typed->body->errors.empty()) return;
    auto branches = [](const Function& each) {
        return std::ranges::any_of(
            each.edges, [](const CfgEdge& edge) { return edge.kind == EdgeKind::True || edge.kind == EdgeKind::Case; });
    };
    paths::MemberPaths followed;
    if (std::ranges::any_of(ir_->functions, branches)) {
        paths::Callees libraries;
        followed = paths::follow_paths(*ir_, paths::Claims::ForFindings, libraries);
    }
    for (FunctionId id : ir_->functions.ids()) {
        bool is_known = !followed.functions.empty() && followed.functions[id].is_complete();
        functions_.emplace_back(*this, ir_->functions[id], is_known ? &followed.functions[id] : nullptr);
    }
}

}  // namespace flowlens::taint
