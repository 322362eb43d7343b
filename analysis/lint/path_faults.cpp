#include "analysis/lint/path_faults.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <optional>
#include <string_view>

#include "analysis/lint/callee_trust.h"
#include "analysis/lint/facts.h"
#include "analysis/lint/only_data.h"
#include "analysis/lint/witnesses.h"
#include "analysis/paths/plan.h"
#include "analysis/summaries/member_callees.h"

namespace flowlens {
namespace {

using paths::Fault;
using paths::Hazard;

paths::MemberPaths follow_member_paths(MemberCheck& check) {
    if (is_only_data(check.typed)) return {};
    MemberCallees callees(check.program, check.ir(), check.stop);
    return paths::follow_paths(check.ir(), paths::Claims::ForFindings, callees);
}

std::string_view exception_of(Hazard hazard) {
    switch (hazard) {
        case Hazard::Null:
        case Hazard::NullArgument: return "NullPointerException";
        case Hazard::ZeroDivisor: return "ArithmeticException";
        case Hazard::BadCast: return "ClassCastException";
        case Hazard::EmptyOptional: return "NoSuchElementException";
        default: return "IndexOutOfBoundsException";
    }
}

bool names_class(const Tree& tree, NodeId within, std::string_view ending) {
    if (!within) return false;
    for (NodeId node : tree.subtree(within)) {
        if (tree[node].name.text().ends_with(ending)) return true;
    }
    return false;
}

/// Whether a catch clause names the very exception, or a test hands the code to something like `assertThrows`.
bool expects_failure(MemberCheck& check, const Fault& fault) {
    const Tree& tree = check.tree;
    std::string_view exception = exception_of(fault.hazard);
    for (NodeId inner = blamed_node(fault), outer; (outer = check.parent(inner)); inner = outer) {
        if (tree.is(outer, Kind::Try) && tree.as<ast::Try>(outer).body == inner) {
            for (NodeId clause : tree.children(tree.as<ast::Try>(outer).catches)) {
                if (names_class(tree, tree.child(clause), exception)) return true;
            }
        }
        if (tree.is(outer, Kind::Method) && names_class(tree, tree.as<ast::Method>(outer).annotations, exception))
            return true;
        NodeId call = tree.is(inner, Kind::Lambda) && tree.is(outer, Kind::List) ? check.parent(outer) : NodeId();
        if (tree.is(call, Kind::Call) && tree[call].name.text().find("hrow") != std::string_view::npos &&
            tree[call].name != "orElseThrow") {
            return true;
        }
    }
    return false;
}

/// Settings like `DEBUG` are followed both ways, but the code that they switch off is not blamed.
bool is_switched_on(MemberCheck& check, const Function& function, const Instruction& instruction) {
    return std::ranges::any_of(reached_constants(check), [&](const Constants* constants) {
        return &constants->function() == &function &&
               constants->reach(function.block_of(function.id_of(instruction))) == Reach::Reached;
    });
}

/// Tests pass null on purpose, to see what happens or because the argument does not matter.
bool is_test_passing_null(MemberCheck& check, const Fault& fault) {
    bool is_argument = fault.instruction->is(Opcode::Call) && (fault.position > 0 || !fault.instruction->has_receiver);
    if (!is_argument || !check.typed.owner || (fault.hazard != Hazard::Null && fault.hazard != Hazard::NullArgument))
        return false;
    std::string_view name = check.typed.owner->top_level().name.text();
    const Tree& tree = check.tree;
    return name.starts_with("Test") || name.ends_with("Test") || name.ends_with("Tests") ||
           (tree.is(tree.root(), Kind::Method) &&
            names_class(tree, tree.as<ast::Method>(tree.root()).annotations, "Test"));
}

}  // namespace

const paths::MemberPaths& member_paths(MemberCheck& check) { return check.fact<follow_member_paths>(); }

const paths::FunctionPaths* complete_paths(MemberCheck& check, const Function& function) {
    const paths::FunctionPaths& found =
        member_paths(check).functions[FunctionId(&function - check.ir().functions.data())];
    return found.is_complete() ? &found : nullptr;
}

const Function& function_with(MemberCheck& check, const Instruction& instruction) {
    return *std::ranges::find_if(
        check.ir().functions, [&](const Function& function) { return paths::has_instruction(function, instruction); });
}

NodeId blamed_node(const Fault& fault) { return fault.operand().node ? fault.operand().node : fault.instruction->node; }

std::vector<const Fault*> certain_faults(MemberCheck& check, Hazard hazard) {
    std::vector<const Fault*> found;
    absl::flat_hash_map<NodeId, size_t> places;
    for (const paths::FunctionPaths& function : member_paths(check).functions) {
        if (!function.is_complete()) continue;
        for (const Fault& fault : function.faults) {
            if (fault.hazard != hazard || !function.is_certain(fault)) continue;
            if (expects_failure(check, fault) || is_test_passing_null(check, fault)) continue;
            if (!is_switched_on(check, *function.function, *fault.instruction)) continue;
            auto [place, is_new] = places.try_emplace(blamed_node(fault), found.size());
            if (is_new) found.push_back(&fault);
            if (fault.has_witness && !found[place->second]->has_witness) found[place->second] = &fault;
        }
    }
    return found;
}

std::vector<const Fault*> possible_faults(MemberCheck& check, Hazard hazard) {
    std::vector<const Fault*> found;
    struct Best {
        size_t position;
        size_t turns;
    };
    absl::flat_hash_map<NodeId, Best> places;
    for (const paths::FunctionPaths& function : member_paths(check).functions) {
        if (!function.is_complete()) continue;
        for (const Fault& fault : function.faults) {
            if (fault.hazard != hazard || !fault.has_witness || function.is_certain(fault)) continue;
            if (!check.may_explain() || expects_failure(check, fault)) continue;
            std::vector<Turn> turns = turns_to(check, fault);
            if (!is_credible(check, fault, turns) || rests_on_trusted_callee(check, fault)) continue;
            auto [place, is_new] = places.try_emplace(blamed_node(fault), Best{found.size(), turns.size()});
            if (is_new) found.push_back(&fault);
            if (turns.size() >= place->second.turns) continue;
            place->second.turns = turns.size();
            found[place->second.position] = &fault;
        }
    }
    return found;
}

bool is_reported(const MemberCheck& check, NodeId node) {
    return std::ranges::any_of(check.findings, [&](const MemberFinding& finding) {
        return finding.rule == &check.rule() && finding.node == node;
    });
}

std::string use_of_null(const MemberCheck& check, const Fault& fault) {
    const Instruction& use = *fault.instruction;
    if (use.is(Opcode::Unbox)) return "it is unboxed";
    if (!use.is(Opcode::Call) || (fault.position == 0 && use.has_receiver)) return "it is dereferenced";
    const MethodSymbol* method = use.call().method;
    std::string callee =
        method && method->is_constructor() ? in_quotes(method->owner->name.text()) : check.name_of(use.node);
    if (callee == in_quotes("")) callee = "a constructor";
    return "it is passed to " + callee +
           (fault.hazard == Hazard::Null ? ", which dereferences it" : ", which is declared not to take null");
}

}  // namespace flowlens
