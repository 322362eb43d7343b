#include "analysis/models/entry_reader.h"

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <utility>

#include "analysis/base/spelling.h"
#include "analysis/models/fact_reader.h"

namespace flowlens {
namespace {

using model::Effect;
using model::Fact;
using model::Nullness;
using model::Outcome;
using model::SlotSet;
using model::Term;
using Place = FactReader::Place;

constexpr std::array<std::string_view, static_cast<size_t>(model::SinkKind::Count)> sink_names = {
    "sql-injection",   "command-injection", "path-traversal",  "cross-site-scripting",   "ldap-injection",
    "xpath-injection", "open-redirect",     "request-forgery", "unsafe-deserialization",
};

constexpr std::array<std::pair<std::string_view, Outcome>, 5> outcome_names = {{
    {"throws", Outcome::Throws},
    {"exits", Outcome::Exits},
    {"index-out-of-bounds", Outcome::BadIndex},
    {"empty-optional", Outcome::EmptyOptional},
    {"division-by-zero", Outcome::DivisionByZero},
}};

struct RoleName {
    std::string_view word;
    model::Role role;
    size_t operands;
};

constexpr auto role_names = std::to_array<RoleName>({
    {"get", model::Role::Get, 2},
    {"put", model::Role::Put, 3},
    {"append", model::Role::Append, 2},
    {"take", model::Role::Take, 2},
    {"filter", model::Role::Filter, 1},
    {"copy", model::Role::Copy, 1},
    {"normalize", model::Role::Normalize, 1},
    {"child", model::Role::Child, 1},
    {"suffix", model::Role::Suffix, 2},
    {"host", model::Role::Host, 1},
    {"format", model::Role::Format, 1},
    {"replace", model::Role::Replace, 3},
    {"replace-pattern", model::Role::ReplacePattern, 3},
    {"compile", model::Role::Compile, 1},
    {"matcher", model::Role::Matcher, 2},
    {"header", model::Role::Header, 1},
    {"is-empty", model::Role::IsEmpty, 1},
    {"is-filled", model::Role::IsFilled, 1},
    {"equals", model::Role::Equals, 2},
    {"member", model::Role::Member, 2},
    {"contains", model::Role::Contains, 2},
    {"index-of", model::Role::IndexOf, 2},
    {"char-at", model::Role::CharAt, 2},
    {"starts-with", model::Role::StartsWith, 2},
    {"ends-with", model::Role::EndsWith, 2},
    {"matches", model::Role::Matches, 2},
    {"matches-all", model::Role::MatchesAll, 1},
    {"finds", model::Role::Finds, 1},
});

[[noreturn]] void fail_on_unknown(std::string_view what, std::string_view word,
                                  std::span<const std::string_view> known) {
    std::optional<std::string_view> meant = closest_spelling(word, known);
    throw BadModel("unknown " + std::string(what) + " " + quoted_in_message(word) +
                   (meant ? "; did you mean " + quoted_in_message(*meant) + "?" : ""));
}

/// Reads one clause into an entry.
struct Clause {
    Clause(std::string_view text, ModelEntry& into)
        : words(text), reader(words, into.pattern), entry(into), method(into.model) {}

    SlotSet operands() { return reader.slots(Place::BeforeCall); }
    SlotSet result_or_slots() { return words.at_end() ? SlotSet(reader.result()) : reader.slots(Place::AfterCall); }
    Fact result_is(Term value) const { return {{Term::Value, reader.result()}, Operator::Equal, value}; }

    void set_effect(Effect effect) {
        if (method.effect != Effect::Unknown && method.effect != effect)
            throw BadModel("only one of `pure`, `checks`, `reads`, `harmless` and `changes` can hold");
        method.effect = effect;
    }

    void set_nullness(Nullness nullness) {
        if (method.result != Nullness::Unknown && method.result != nullness)
            throw BadModel("a `nullable` result is neither `nonnull` nor `fresh`");
        method.result = nullness;
    }

    void add_case(model::Case added) {
        if (!method.cases.empty() && method.cases.back().conditions.empty())
            throw BadModel("an earlier clause already takes every call");
        if (method.cases.size() == most_model_cases)
            throw BadModel("an entry can have at most " + std::to_string(most_model_cases) + " cases");
        method.cases.push_back(std::move(added));
    }

    void fail_unless_condition(Outcome outcome) {
        for (const Fact& fact : reader.condition(Place::BeforeCall)) add_case({{negated(fact)}, outcome});
    }

    void returns() {
        if (reader.is_at_last_term()) return method.ensures.push_back(result_is(reader.term(Place::AfterCall)));
        add_case({reader.condition(Place::BeforeCall), Outcome::Returns, {result_is({Term::Boolean, {}, 1})}});
        add_case({{}, Outcome::Returns, {result_is({Term::Boolean, {}, 0})}});
    }

    /// `condition -> outcome`
    void written_case() {
        model::Case read;
        if (!words.take_word("else")) read.conditions = reader.condition(Place::BeforeCall);
        words.expect("->");
        for (auto [name, outcome] : outcome_names) {
            if (words.take_word(name)) return add_case({std::move(read.conditions), outcome});
        }
        if (words.take_word("nonnull")) {
            read.facts.push_back(negated(result_is({Term::Null})));
        } else if (reader.is_at_last_term()) {
            read.facts.push_back(result_is(reader.term(Place::AfterCall)));
        } else {
            read.facts = reader.condition(Place::AfterCall);
        }
        add_case(std::move(read));
    }

    /// `sql-injection, ldap-injection: query`. Without a colon, `slots` are meant.
    void add_marks(std::vector<model::Taint::Mark>& marks, SlotSet slots) {
        size_t first = marks.size();
        do {
            std::string_view word = words.expect_word("a kind of sink");
            size_t before = marks.size();
            for (size_t kind = 0; kind < sink_names.size(); ++kind) {
                if (word == "all" || word == sink_names[kind]) marks.push_back({static_cast<model::SinkKind>(kind)});
            }
            if (marks.size() == before) fail_on_unknown("kind of sink", word, sink_names);
        } while (words.take(","));
        if (words.take(":")) slots = reader.slots(Place::AfterCall);
        for (model::Taint::Mark& mark : std::span(marks).subspan(first)) mark.slots = slots;
    }

    void flows() {
        auto& transfers = method.taint.transfers ? *method.taint.transfers : method.taint.transfers.emplace();
        if (words.take_word("nothing")) return;
        SlotSet from = operands();
        transfers.push_back({from, words.take_word("to") ? reader.slots(Place::AfterCall) : SlotSet(reader.result())});
    }

    /// `put this, key, value`
    void acts_as() {
        std::string_view word = words.expect_word("a role");
        const auto* found = std::ranges::find(role_names, word, &RoleName::word);
        if (found == role_names.end()) {
            std::array<std::string_view, role_names.size()> known;
            std::ranges::transform(role_names, known.begin(), &RoleName::word);
            fail_on_unknown("role", word, known);
        }
        method.taint.role = found->role;
        for (size_t i = 0; i < found->operands; ++i) {
            if (i > 0) words.expect(",");
            method.taint.role_operands[i] = reader.slot(Place::BeforeCall);
        }
    }

    Words words;
    FactReader reader;
    ModelEntry& entry;
    MethodModel& method;
};

void append_facts(std::vector<Fact>& facts, const std::vector<Fact>& more) {
    facts.insert(facts.end(), more.begin(), more.end());
}

struct Keyword {
    std::string_view word;
    void (*read)(Clause&);
};

constexpr SlotSet every_argument = SlotSet::arguments_from(0);

constexpr auto keywords = std::to_array<Keyword>({
    {"nonnull", [](Clause& c) { c.set_nullness(Nullness::NonNull); }},
    {"nullable", [](Clause& c) { c.set_nullness(Nullness::Nullable); }},
    {"fresh",
     [](Clause& c) {
         c.set_nullness(Nullness::NonNull);
         c.method.is_fresh = true;
     }},
    {"returns", [](Clause& c) { c.returns(); }},
    {"ensures", [](Clause& c) { append_facts(c.method.ensures, c.reader.condition(Place::AfterCall)); }},
    {"gives", [](Clause& c) { c.method.result_class = c.words.expect_class_name(); }},

    {"dereferences", [](Clause& c) { c.method.dereferences.add(c.operands()); }},
    {"tests", [](Clause& c) { c.method.null_tests.add(c.operands()); }},
    {"asserts", [](Clause& c) { c.fail_unless_condition(Outcome::Throws); }},
    {"bounds", [](Clause& c) { c.fail_unless_condition(Outcome::BadIndex); }},
    {"throws", [](Clause& c) { c.add_case({{}, Outcome::Throws}); }},
    {"exits", [](Clause& c) { c.add_case({{}, Outcome::Exits}); }},

    {"pure", [](Clause& c) { c.set_effect(Effect::Pure); }},
    {"checks", [](Clause& c) { c.set_effect(Effect::Checks); }},
    {"reads", [](Clause& c) { c.set_effect(Effect::Reads); }},
    {"harmless", [](Clause& c) { c.set_effect(Effect::Limited); }},
    {"changes",
     [](Clause& c) {
         c.set_effect(Effect::Limited);
         c.method.changes.add(c.operands());
     }},
    {"calls", [](Clause& c) { c.method.calls.add(c.operands()); }},

    {"opens", [](Clause& c) { c.method.resources.opens = true; }},
    {"wraps", [](Clause& c) { c.method.resources.wraps.add(c.operands()); }},
    {"within", [](Clause& c) { c.method.resources.within.add(c.operands()); }},
    {"closes", [](Clause& c) { c.method.resources.closes.add(c.operands()); }},
    {"keeps", [](Clause& c) { c.method.resources.keeps.add(c.operands()); }},
    {"borrows", [](Clause& c) { c.method.resources.borrows.add(c.operands()); }},

    {"source", [](Clause& c) { c.method.taint.sources.add(c.result_or_slots()); }},
    {"sink", [](Clause& c) { c.add_marks(c.method.taint.sinks, every_argument); }},
    {"sanitizes", [](Clause& c) { c.add_marks(c.method.taint.sanitizers, SlotSet(c.reader.result())); }},
    {"validates", [](Clause& c) { c.add_marks(c.method.taint.validators, every_argument); }},
    {"flows", [](Clause& c) { c.flows(); }},
    {"exposes", [](Clause& c) { c.add_marks(c.method.taint.exposes, SlotSet(c.reader.result())); }},
    {"sink-if-exposed", [](Clause& c) { c.add_marks(c.method.taint.exposed_sinks, every_argument); }},
    {"acts-as", [](Clause& c) { c.acts_as(); }},

    {"subject", [](Clause& c) { c.entry.assertion.subject = c.reader.slot(Place::BeforeCall); }},
    {"expects", [](Clause& c) { append_facts(c.entry.assertion.expects, c.reader.condition(Place::AboutSubject)); }},
    {"negates", [](Clause& c) { c.entry.assertion.negates = true; }},
    {"alone", [](Clause& c) { c.entry.is_alone = true; }},
});

void read_clause(std::string_view text, ModelEntry& entry) {
    Clause clause(text, entry);
    if (clause.words.at_end()) return;
    if (text.find("->") != std::string_view::npos) {
        clause.written_case();
    } else {
        std::string_view word = clause.words.expect_word("a clause");
        const auto* keyword = std::ranges::find(keywords, word, &Keyword::word);
        if (keyword == keywords.end()) fail_on_unknown("clause", word, clause_keywords());
        keyword->read(clause);
    }
    clause.words.expect_end();
}

/// Reads `name`, `Type name`, `name...` or `...` into the pattern.
void read_parameter(Words& words, MethodPattern& pattern) {
    pattern.is_open = words.take("...");
    if (pattern.is_open) return;
    MethodPattern::Parameter parameter{.name = std::string(words.expect_word("the name of a parameter"))};
    pattern.is_open = words.take("...");
    if (!pattern.is_open) {
        std::string brackets;
        while (words.take("[]")) brackets += "[]";
        if (!brackets.empty() || !words.peek_word().empty()) {
            parameter.type = parameter.name + brackets;
            parameter.name = words.expect_word("the name of a parameter");
        }
    }
    constexpr auto reserved = std::to_array<std::string_view>({"this", "result", "arguments", "null", "true", "false"});
    if (std::ranges::count(reserved, parameter.name) != 0 ||
        std::ranges::count(pattern.parameters, parameter.name, &MethodPattern::Parameter::name) != 0) {
        throw BadModel("the name " + quoted_in_message(parameter.name) + " is taken");
    }
    if (pattern.is_open) {
        pattern.rest = std::move(parameter.name);
    } else if (pattern.parameters.size() + 1 < model::Slot::most_arguments) {
        pattern.parameters.push_back(std::move(parameter));
    } else {
        throw BadModel("a key can have at most " + std::to_string(pattern.parameters.size()) + " parameters");
    }
}

}  // namespace

MethodPattern read_method_pattern(std::string_view key) {
    MethodPattern pattern;
    size_t parenthesis = std::min(key.find('('), key.size());
    // The names are split first, since `is *` is not `is*`.
    for (std::string_view names = key.substr(0, parenthesis); !names.empty();) {
        std::string_view name = names.substr(0, names.find(' '));
        names.remove_prefix(std::min(name.size() + 1, names.size()));
        if (name.empty()) continue;
        std::string_view stem = name.substr(0, name.size() - (name.ends_with('*') ? 1 : 0));
        if (name != "@" && Words(stem).peek_word() != stem)
            throw BadModel(quoted_in_message(name) + " is not the name of a method");
        pattern.names.emplace_back(name);
    }
    if (pattern.names.empty()) throw BadModel("a key starts with the name of a method, or `new`");
    if (pattern.names.size() > 1 && std::ranges::count(pattern.names, "new") != 0)
        throw BadModel("`new` cannot share a key with a method");

    Words words(key.substr(parenthesis));
    if (!words.take("(")) return pattern;
    pattern.is_open = false;
    if (!words.take(")")) {
        do {
            read_parameter(words, pattern);
        } while (!pattern.is_open && words.take(","));
        if (!words.take(")")) words.fail_expecting("`)`, after parameters such as `text`, `File file` or `rest...`,");
    }
    words.expect_end();
    return pattern;
}

void read_clauses(std::string_view clauses, ModelEntry& entry) {
    while (!clauses.empty()) {
        std::string_view clause = clauses.substr(0, clauses.find(';'));
        read_clause(clause, entry);
        clauses.remove_prefix(std::min(clause.size() + 1, clauses.size()));
    }
}

std::vector<std::string_view> clause_keywords() {
    std::vector<std::string_view> words(keywords.size());
    std::ranges::transform(keywords, words.begin(), &Keyword::word);
    return words;
}

std::string_view sink_name(model::SinkKind kind) { return sink_names[static_cast<size_t>(kind)]; }

}  // namespace flowlens
