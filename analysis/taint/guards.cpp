#include "analysis/taint/guards.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

namespace flowlens::taint {
namespace {

using model::Role;

/// How many variables one test can speak of.
constexpr size_t most_related_variables = 32;

/// The variable, and those that `add_inputs` adds for each definition of one that is listed.
template <class AddInputs>
std::vector<VarId> related_variables(const FunctionFlow& flow, VarId start, const AddInputs& add_inputs) {
    std::vector<VarId> found;
    auto add = [&](VarId variable) {
        if (variable && found.size() < most_related_variables && std::ranges::count(found, variable) == 0)
            found.push_back(variable);
    };
    add(start);
    for (size_t i = 0; i < found.size(); ++i) {
        for (const Instruction* definition : flow.definitions(found[i])) add_inputs(*definition, add);
    }
    return found;
}

class GuardReader {
public:
    GuardReader(FlowProgram& program, const FunctionFlow& flow, const Instruction& call, SinkKind kind)
        : program_(program),
          flow_(flow),
          call_(call),
          kind_(kind),
          first_(flow.role_operand(call, 0)),
          second_(flow.role_operand(call, 1)) {}

    std::vector<Guard> read(Shown result) && {
        const model::Taint& taint = flow_.model(call_).taint;
        for (const Operand& operand : call_.operands()) {
            if (is_marked(taint.sanitizers, kind_, call_, &operand) ||
                (result == Shown::True && is_marked(taint.validators, kind_, call_, &operand))) {
                add(operand, Check::Safe);
            }
        }
        if (first_ && (taint.role == Role::MatchesAll || taint.role == Role::Finds)) read_matcher(taint.role, result);
        bool is_empty = (taint.role == Role::IsEmpty && result == Shown::True) ||
                        (taint.role == Role::IsFilled && result == Shown::False);
        if (first_ && is_empty) add(*first_, Check::Safe);
        if (first_ && second_) read_test(taint.role, result);
        return std::move(guards_);
    }

private:
    void read_test(Role role, Shown result) {
        std::optional<std::string> text = text_of(call_, *second_);
        bool holds = result == Shown::True;
        bool is_absent =
            (role == Role::Contains && result == Shown::False) || (role == Role::IndexOf && result == Shown::Negative);
        if (role == Role::Equals && holds) {
            if (is_fixed(*second_)) add_whole(*first_, Check::Safe);
            if (is_fixed(*first_)) add_whole(*second_, Check::Safe);
        } else if (role == Role::Member && holds && is_fixed(*first_)) {
            add_whole(*second_, Check::Safe);
        } else if (is_absent && text) {
            add(*first_, checks_if_absent(kind_, *text));
        } else if (role == Role::CharAt && result == Shown::NotSlash && text == std::string(1, '\0')) {
            read_missing_prefix("/");
        } else if (role == Role::StartsWith && result == Shown::False && text) {
            read_missing_prefix(*text);
        } else if (role == Role::StartsWith && holds) {
            read_prefix();
        } else if (role == Role::EndsWith && holds && flow_.known_text(call_, *second_).starts_with('.')) {
            add_urls_of_host(*first_);
        } else if (role == Role::Matches && holds && text) {
            add_whole(*first_, checks_if_matched(kind_, *text));
        }
    }

    void read_missing_prefix(std::string_view prefix) {
        if (kind_ == SinkKind::PathTraversal && prefix == "/") add(*first_, Check::Relative);
        if (is_about_urls(kind_) && prefix == "//") add(*first_, Check::NoLeadingSlashes);
    }

    void read_prefix() {
        if (kind_ == SinkKind::PathTraversal) {
            add(*first_, Check::InFolder);
            add_inputs_of(*first_, [&](const Instruction& made) { return has_role(made, Role::Normalize); });
        } else if (is_about_urls(kind_) && is_fixed(*second_)) {
            std::string prefix = flow_.known_text(call_, *second_);
            if (prefix == "/") add(*first_, Check::StartsWithSlash);
            if (fixes_host(prefix) || prefix.starts_with(unknown_part)) add(*first_, Check::Safe);
        }
    }

    void read_matcher(Role role, Shown result) {
        const Instruction* matcher = flow_.origin(first_->variable());
        if (!matcher || !has_role(*matcher, Role::Matcher)) return;
        const Operand* pattern = flow_.role_operand(*matcher, 0);
        const Operand* tested = flow_.role_operand(*matcher, 1);
        const Instruction* made = pattern && tested ? flow_.origin(pattern->variable()) : nullptr;
        std::optional<std::string> regex = made ? regex_of(*made) : std::nullopt;
        if (!regex) return;
        bool is_anchored = role == Role::MatchesAll || (regex->starts_with('^') && regex->ends_with('$'));
        if (result == Shown::True && is_anchored) add_whole(*tested, checks_if_matched(kind_, *regex));
        if (result == Shown::False && role == Role::Finds) add(*tested, checks_if_removed(kind_, *regex));
    }

    /// Of a pattern that is compiled here, or by the initializer of a field.
    std::optional<std::string> regex_of(const Instruction& made) const {
        CodePoint compiled{&flow_, &made};
        if (made.is(Opcode::LoadField)) {
            CodePoint store = program_.initializer_of(made.field());
            if (!store.flow) return std::nullopt;
            compiled = {store.flow, store.flow->origin(store.instruction->operands().back().variable())};
        }
        const auto& [flow, call] = compiled;
        if (!call || !call->is(Opcode::Call) || flow->model(*call).taint.role != Role::Compile) return std::nullopt;
        const Operand* regex = flow->role_operand(*call, 0);
        return regex ? ascii_text(flow->constant(*call, *regex)) : std::nullopt;
    }

    std::optional<std::string> text_of(const Instruction& instruction, const Operand& operand) const {
        const Instruction* made = flow_.origin(operand.variable());
        bool is_separator = made && made->is(Opcode::LoadField) && made->field().name.text().starts_with("separator");
        return is_separator ? "/" : ascii_text(flow_.constant(instruction, operand));
    }

    bool has_role(const Instruction& made, Role role) const {
        return made.is(Opcode::Call) && flow_.model(made).taint.role == role;
    }

    /// Whether the program chooses the value, as far as this function shows.
    bool is_fixed(const Operand& operand) const {
        return std::ranges::none_of(computed_from(flow_, operand.variable()), [&](VarId variable) {
            auto is_source = [&](const Instruction* made) {
                return made->is(Opcode::Call) && !flow_.model(*made).taint.sources.empty();
            };
            return flow_.function.variables[variable].kind == VarKind::Parameter ||
                   std::ranges::any_of(flow_.definitions(variable), is_source);
        });
    }

    void add(const Operand& tested, Checks checks) {
        if (checks == 0) return;
        for (VarId variable : copied_from(flow_, tested.variable())) guards_.push_back({variable, checks});
    }

    /// For a test of the whole text, which may be the host of a URL.
    void add_whole(const Operand& tested, Checks checks) {
        add(tested, checks);
        if (checks == Check::Safe) add_urls_of_host(tested);
    }

    void add_urls_of_host(const Operand& tested) {
        if (!is_about_urls(kind_)) return;
        add_inputs_of(tested, [&](const Instruction& made) {
            // The project's own helper goes by its name.
            std::string_view name = made.is(Opcode::Call) ? flow_.called_name(made) : "";
            return has_role(made, Role::Host) || name.ends_with("Host") || name.ends_with("host");
        });
    }

    /// Where the tested value is the result of such a call, all that went into that call is safe.
    template <class Test>
    void add_inputs_of(const Operand& tested, const Test& is_such_call) {
        for (VarId copy : copied_from(flow_, tested.variable())) {
            const Instruction* made = flow_.only_definition(copy);
            if (!made || !is_such_call(*made)) continue;
            for (VarId input : computed_from(flow_, copy)) guards_.push_back({input, Check::Safe});
        }
    }

    FlowProgram& program_;
    const FunctionFlow& flow_;
    const Instruction& call_;
    SinkKind kind_;
    const Operand* first_;
    const Operand* second_;
    std::vector<Guard> guards_;
};

}  // namespace

std::vector<Guard> guards_of(FlowProgram& program, const FunctionFlow& flow, const Instruction& call, Shown result,
                             SinkKind kind) {
    return GuardReader(program, flow, call, kind).read(result);
}

std::vector<VarId> copied_from(const FunctionFlow& flow, VarId variable) {
    return related_variables(flow, variable, [&](const Instruction& made, const auto& add) {
        if (made.is(Opcode::Copy) || made.is(Opcode::Cast) || made.is(Opcode::Convert)) add(made.operand(0).variable());
        if (!made.is(Opcode::Call) || flow.model(made).taint.role != Role::Copy) return;
        if (const Operand* original = flow.role_operand(made, 0)) add(original->variable());
    });
}

std::vector<VarId> computed_from(const FunctionFlow& flow, VarId variable) {
    return related_variables(flow, variable, [&](const Instruction& made, const auto& add) {
        // A new object gets its data from the constructor, which is the next instruction.
        for (const Operand& operand : (made.is(Opcode::New) ? *(&made + 1) : made).operands()) add(operand.variable());
    });
}

bool is_marked(const std::vector<model::Taint::Mark>& marks, SinkKind kind, const Instruction& call,
               const Operand* operand) {
    auto count = std::ranges::count_if(marks, [&](const model::Taint::Mark& mark) {
        return (mark.kind == kind || kind == SinkKind::Count) &&
               (operand ? is_among(call, *operand, mark.slots) : mark.slots.has(model::Slot::result()));
    });
    return count >= (kind == SinkKind::Count ? static_cast<int>(SinkKind::Count) : 1);
}

}  // namespace flowlens::taint
