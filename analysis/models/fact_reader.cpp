#include "analysis/models/fact_reader.h"

#include <algorithm>
#include <array>
#include <utility>

namespace flowlens {
namespace {

using model::Fact;
using model::Slot;
using model::Term;

struct Comparison {
    std::string_view sign;
    Operator op;
    Operator opposite;
    /// The same test with its sides exchanged.
    Operator mirrored;
};

/// A sign comes before any other that it starts with.
constexpr std::array<Comparison, 6> comparisons = {{
    {"==", Operator::Equal, Operator::NotEqual, Operator::Equal},
    {"!=", Operator::NotEqual, Operator::Equal, Operator::NotEqual},
    {"<=", Operator::LessEqual, Operator::Greater, Operator::GreaterEqual},
    {">=", Operator::GreaterEqual, Operator::Less, Operator::LessEqual},
    {"<", Operator::Less, Operator::GreaterEqual, Operator::Greater},
    {">", Operator::Greater, Operator::LessEqual, Operator::Less},
}};

const Comparison& comparison_of(Operator op) {
    assert(is_comparison(op));
    return *std::ranges::find(comparisons, op, &Comparison::op);
}

/// Puts a comparison into the form that a Fact promises.
Fact normal_fact(Term left, Operator op, Term right) {
    if (left.is_constant() || left.number != 0) {
        std::swap(left, right);
        op = comparison_of(op).mirrored;
    }
    if (left.is_constant() || left.number != 0) throw BadModel("one side of a comparison must be a name or a size");
    bool is_number = right.kind != Term::Null && right.kind != Term::Boolean;
    if (!is_number && (left.kind != Term::Value || !is_equality(op))) {
        throw BadModel("`null`, `true` and `false` can only be compared with a name, by `==` or `!=`");
    }
    Fact fact{left, op, right};
    return right.kind == Term::Boolean && op == Operator::NotEqual ? negated({left, Operator::Equal, right}) : fact;
}

}  // namespace

Fact negated(Fact fact) {
    if (fact.right.kind == Term::Boolean) {
        fact.right.number ^= 1;
    } else {
        fact.op = comparison_of(fact.op).opposite;
    }
    return fact;
}

FactReader::FactReader(Words& words, const MethodPattern& pattern)
    : words_(words), pattern_(pattern), result_(pattern.names.front() == "new" ? Slot::receiver() : Slot::result()) {}

Slot FactReader::slot(Place place) {
    std::string_view name = words_.expect_word("a name");
    if (place == Place::AboutSubject) {
        if (name != "subject") throw BadModel("`expects` can only speak of `subject`");
        return Slot::argument(0);
    }
    if (name == "this") return Slot::receiver();
    if (name == "result") {
        if (place == Place::BeforeCall) throw BadModel("there is no `result` before the call");
        return result_;
    }
    auto found = std::ranges::find(pattern_.parameters, name, &MethodPattern::Parameter::name);
    if (found != pattern_.parameters.end())
        return Slot::argument(static_cast<size_t>(found - pattern_.parameters.begin()));
    if (name == pattern_.rest || name == "arguments")
        throw BadModel(quoted_in_message(name) + " stands for several arguments, and only one can stand here");
    throw BadModel(quoted_in_message(name) + " is not among the parameters in the key");
}

model::SlotSet FactReader::slots(Place place) {
    model::SlotSet found;
    do {
        if (words_.take_word("arguments")) {
            found.add(model::SlotSet::arguments_from(0));
        } else if (!pattern_.rest.empty() && words_.take_word(pattern_.rest)) {
            found.add(model::SlotSet::arguments_from(pattern_.parameters.size()));
        } else {
            found.add(slot(place));
        }
    } while (words_.take(","));
    return found;
}

Term FactReader::size_of_operand(Place place) {
    words_.expect("(");
    Term size{Term::Size, slot(place)};
    words_.expect(")");
    return size;
}

Term FactReader::term(Place place) {
    if (words_.take_word("null")) return {Term::Null};
    if (words_.take_word("true")) return {Term::Boolean, {}, 1};
    if (words_.take_word("false")) return {Term::Boolean, {}, 0};
    if (std::optional<int64_t> number = words_.take_number()) return {Term::Integer, {}, *number};

    // A parameter may be called `size` or `old`, so what follows the word decides.
    Term found;
    if (Words ahead = words_; ahead.take_word("size") && ahead.take("(")) {
        words_.take_word("size");
        found = size_of_operand(place);
    } else if (ahead = words_; ahead.take_word("old") && ahead.take_word("size")) {
        if (place != Place::AfterCall) throw BadModel("`old` is only for what holds after the call");
        words_ = ahead;
        found = size_of_operand(Place::BeforeCall);
        found.kind = Term::OldSize;
    } else {
        found = {Term::Value, slot(place)};
    }

    if (Words ahead = words_; ahead.take("->")) return found;
    int64_t sign = words_.take("+") ? 1 : words_.take("-") ? -1 : 0;
    if (sign == 0) return found;
    std::optional<int64_t> number = words_.take_number();
    if (!number || *number < 0 || *number > INT32_MAX) throw BadModel("only a number that fits an int can be added");
    found.number = sign * *number;
    return found;
}

Operator FactReader::take_comparison() {
    for (const Comparison& comparison : comparisons) {
        if (words_.take(comparison.sign)) return comparison.op;
    }
    return Operator::None;
}

void FactReader::add_comparisons(std::vector<Fact>& facts, Place place) {
    bool is_negated = words_.take("!");
    auto add_test = [&](Fact fact) { facts.push_back(is_negated ? negated(fact) : fact); };
    if (Words ahead = words_; ahead.take_word("empty") && ahead.take("(")) {
        words_.take_word("empty");
        return add_test({size_of_operand(place), Operator::Equal, {Term::Integer}});
    }
    Term left = term(place);
    Operator op = is_negated ? Operator::None : take_comparison();
    if (op == Operator::None) return add_test(normal_fact(left, Operator::Equal, {Term::Boolean, {}, 1}));
    for (; op != Operator::None; op = take_comparison()) {
        Term right = term(place);
        facts.push_back(normal_fact(left, op, right));
        left = right;
    }
}

std::vector<Fact> FactReader::condition(Place place) {
    std::vector<Fact> facts;
    do {
        add_comparisons(facts, place);
    } while (words_.take("&&"));
    if (words_.take("||")) throw BadModel("a condition cannot have `||`; write a case for each side");
    return facts;
}

bool FactReader::is_at_last_term() const {
    Words ahead = words_;
    if (ahead.take("!") || (ahead.take_word("empty") && ahead.take("("))) return false;
    ahead = words_;
    FactReader(ahead, pattern_).term(Place::AfterCall);
    return ahead.at_end();
}

}  // namespace flowlens
