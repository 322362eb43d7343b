// The laws that the solver relies on, checked for every analysis on the facts that it finds in random programs.

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "tests/dataflow/sample_analyses.h"

namespace flowlens::testing {
namespace {

/// A few of the facts that the solver goes through, and the top.
template <class Analysis>
std::vector<typename Analysis::Fact> sample_facts(const Function& function, Analysis& analysis) {
    auto rounds = Solver(function, analysis).solve_in_rounds(10);
    std::vector<typename Analysis::Fact> facts{analysis.top(), analysis.boundary()};
    for (size_t step = 1; step < 5; ++step) {
        facts.push_back(rounds[1 + step % (rounds.size() - 1)][BlockId(step * function.blocks.size() / 5)].out);
    }
    return facts;
}

/// The first law of a semilattice that the facts break; empty if there is none.
template <class Analysis, class Fact>
std::string broken_law(const Analysis& analysis, const std::vector<Fact>& facts) {
    for (const Fact& a : facts) {
        if (meet_of(analysis, a, a) != a) return "idempotence";
        if (meet_of(analysis, a, analysis.top()) != a) return "identity";
        for (const Fact& b : facts) {
            Fact both = a;
            bool changed = analysis.meet(both, b);
            if (changed != (both != a)) return "meet says whether it changed";
            if (both != meet_of(analysis, b, a)) return "commutativity";
            for (const Fact& c : facts) {
                if (meet_of(analysis, both, c) != meet_of(analysis, a, meet_of(analysis, b, c))) return "associativity";
            }
        }
    }
    return "";
}

template <class Analysis, class Fact>
bool is_monotone(const Function& function, Analysis& analysis, const std::vector<Fact>& facts) {
    for (size_t index = 1; index < facts.size(); ++index) {
        Fact upper = facts[index - 1];
        Fact lower = meet_of(analysis, upper, facts[index]);
        for (const Instruction& instruction : function.instructions) {
            analysis.transfer(instruction, upper);
            analysis.transfer(instruction, lower);
            if (!is_at_or_below(analysis, lower, upper)) return false;
        }
    }
    return true;
}

/// The first law of widening that the facts break; empty if there is none.
template <class Analysis, class Fact>
std::string broken_widening_law(const Analysis& analysis, const std::vector<Fact>& facts) {
    for (const Fact& a : facts) {
        for (const Fact& b : facts) {
            Fact widened = a;
            bool changed = analysis.widen(widened, b);
            if (changed != (widened != a)) return "widening says whether it changed";
            if (!is_at_or_below(analysis, widened, meet_of(analysis, a, b))) return "widening is at or below the meet";
            if (changed && is_at_or_below(analysis, a, b)) return "widening keeps a fixed point";
        }
    }
    return "";
}

/// Whether the fact stops changing when the function's instructions are run as one loop.
template <class Analysis, class Fact>
bool widening_settles(const Function& function, Analysis& analysis, Fact fact) {
    // Each bound of each variable may have to move in a round of its own.
    for (size_t round = 0; round < 3 * function.variables.size() + 2; ++round) {
        Fact next = fact;
        for (const Instruction& instruction : function.instructions) analysis.transfer(instruction, next);
        if (!analysis.widen(fact, next)) return true;
    }
    return false;
}

TEST_CASE("facts form a semilattice, transfer is monotone, and widening is sound and ends") {
    auto check_laws = [](const Function& function, auto make) {
        auto analysis = make();
        auto facts = sample_facts(function, analysis);
        CHECK(broken_law(analysis, facts) == "");
        CHECK(is_monotone(function, analysis, facts));
        if constexpr (HasWidening<decltype(analysis)>) {
            CHECK(broken_widening_law(analysis, facts) == "");
            for (const auto& fact : facts) CHECK(widening_settles(function, analysis, fact));
        }
    };
    for_each_analysis(8, check_laws);
    for_each_widening_analysis(8, check_laws);
}

TEST_CASE("values form a semilattice") {
    struct Values {
        static Value top() { return Value::undef(); }
        static bool meet(Value& into, const Value& other) { return into.meet(other); }
    };
    std::vector<Value> values{Value::undef(), Value::nac()};
    for (const Constant& each : {Constant::of_int(0), Constant::of_long(0), Constant::of_double(0.0),
                                 Constant::of_double(-0.0), Constant::null(), Constant::string(u"")}) {
        values.emplace_back(each);
    }
    CHECK(broken_law(Values(), values) == "");
    for (size_t index = 3; index < values.size(); ++index)
        CHECK(meet_of(Values(), values[index - 1], values[index]).is_nac());
}

TEST_CASE("the laws reject a widening that is unsound or need not end") {
    struct Forgetful : LongestPath {
        static bool widen(Fact&, const Fact&) { return false; }
    };
    struct Timid : LongestPath {
        static bool widen(Fact& into, const Fact& other) { return meet(into, other); }
    };
    LoweredMethod method("use(p);");
    std::vector<size_t> facts{0, 1, 5};
    CHECK(broken_widening_law(Forgetful(), facts) == "widening is at or below the meet");
    Timid timid;
    CHECK(broken_widening_law(timid, facts) == "");
    CHECK_FALSE(widening_settles(method.function(), timid, facts[1]));
}

}  // namespace
}  // namespace flowlens::testing
