#include "tests/models/model_text.h"

#include <fmt/format.h>

#include <array>
#include <string_view>
#include <vector>

#include "analysis/models/entry_reader.h"

namespace flowlens::testing {
namespace {

std::string slot_text(model::Slot slot) {
    if (slot.is_argument()) return fmt::format("${}", slot.position());
    return slot == model::Slot::result() ? "result" : "this";
}

/// Arguments past the fourth are left out.
std::string slots_text(model::SlotSet slots) {
    using model::Slot;
    std::vector<std::string> names;
    for (Slot slot : {Slot::result(), Slot::receiver(), Slot::argument(0), Slot::argument(1), Slot::argument(2),
                      Slot::argument(3)}) {
        if (slots.has(slot)) names.push_back(slot_text(slot));
    }
    return fmt::format("{}", fmt::join(names, ", "));
}

std::string facts_text(const std::vector<model::Fact>& facts) {
    std::string text;
    for (const model::Fact& fact : facts) text += (text.empty() ? "" : " && ") + fact_text(fact);
    return text;
}

}  // namespace

std::string term_text(const model::Term& term) {
    using model::Term;
    if (term.kind == Term::Null) return "null";
    if (term.kind == Term::Boolean) return term.number != 0 ? "true" : "false";
    if (term.kind == Term::Integer) return std::to_string(term.number);
    std::string text = slot_text(term.slot);
    if (term.kind != Term::Value) text = (term.kind == Term::OldSize ? "old size(" : "size(") + text + ")";
    return term.number == 0 ? text : fmt::format("{}{:+}", text, term.number);
}

std::string fact_text(const model::Fact& fact) {
    constexpr std::array signs = {"<", "<=", ">", ">=", "==", "!="};
    const char* sign = signs.at(static_cast<size_t>(fact.op) - static_cast<size_t>(Operator::Less));
    return fmt::format("{} {} {}", term_text(fact.left), sign, term_text(fact.right));
}

std::string model_text(const MethodModel& method) {
    constexpr std::array effects = {"", "harmless", "reads", "checks", "pure"};
    constexpr std::array nullnesses = {"", "nonnull", "nullable"};
    constexpr std::array outcomes = {
        "", "throws", "exits", "index-out-of-bounds", "empty-optional", "division-by-zero"};
    std::vector<std::string> clauses;
    auto add_slots = [&](const std::string& word, model::SlotSet slots) {
        if (!slots.empty()) clauses.push_back(word + " " + slots_text(slots));
    };
    auto add_marks = [&](std::string_view word, const std::vector<model::Taint::Mark>& marks) {
        for (const auto& mark : marks) add_slots(fmt::format("{} {}:", word, sink_name(mark.kind)), mark.slots);
    };

    if (method.changes.empty()) clauses.emplace_back(effects.at(static_cast<size_t>(method.effect)));
    add_slots("changes", method.changes);
    add_slots("calls", method.calls);
    clauses.emplace_back(method.is_fresh ? "fresh" : nullnesses.at(static_cast<size_t>(method.result)));
    add_slots("dereferences", method.dereferences);
    add_slots("tests", method.null_tests);
    for (const model::Case& each : method.cases) {
        clauses.push_back((each.conditions.empty() ? "else" : facts_text(each.conditions)) + " -> " +
                          outcomes.at(static_cast<size_t>(each.outcome)) + facts_text(each.facts));
    }
    if (!method.ensures.empty()) clauses.push_back("ensures " + facts_text(method.ensures));
    if (method.resources.opens) clauses.emplace_back("opens");
    add_slots("wraps", method.resources.wraps);
    add_slots("within", method.resources.within);
    add_slots("closes", method.resources.closes);
    add_slots("keeps", method.resources.keeps);
    add_slots("borrows", method.resources.borrows);
    add_slots("source", method.taint.sources);
    add_marks("sink", method.taint.sinks);
    add_marks("sanitizes", method.taint.sanitizers);
    add_marks("validates", method.taint.validators);
    if (method.taint.transfers) {
        if (method.taint.transfers->empty()) clauses.emplace_back("flows nothing");
        for (const auto& [from, to] : *method.taint.transfers) add_slots("flows " + slots_text(from) + " to", to);
    }
    std::erase(clauses, "");
    return fmt::format("{}", fmt::join(clauses, "; "));
}

}  // namespace flowlens::testing
