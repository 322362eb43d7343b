#include "analysis/dataflow/solver.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "analysis/dataflow/available_expressions.h"
#include "analysis/dataflow/constant_propagation.h"
#include "analysis/dataflow/live_variables.h"
#include "analysis/dataflow/reaching_definitions.h"
#include "tests/support/lowered_method.h"

// What must hold of every analysis, on the facts that it finds in random programs.

namespace flowlens::testing {
namespace {

template <class Check>
void for_each_analysis(unsigned programs, Check check) {
    for (unsigned seed = 0; seed < programs; ++seed) {
        std::string statements = random_statements(seed);
        CAPTURE(statements);
        LoweredMethod method(statements);
        const Function& function = method.function();
        auto all = static_cast<uint32_t>(function.variables.size());
        check(function, [&] { return LiveVariables{all}; });
        check(function, [&] { return ReachingDefinitions(function, {0, all}); });
        check(function, [&] { return AvailableExpressions(function); });
        check(function, [&] { return ConstantPropagation(function, all, nullptr, Switches::AsSet); });
    }
}

template <class Analysis, class Fact>
Fact meet_of(const Analysis& analysis, Fact first, const Fact& second) {
    analysis.meet(first, second);
    return first;
}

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
            if (meet_of(analysis, lower, upper) != lower) return false;
        }
    }
    return true;
}

TEST_CASE("facts form a semilattice, on which transfer is monotone") {
    for_each_analysis(8, [](const Function& function, auto make) {
        auto analysis = make();
        auto facts = sample_facts(function, analysis);
        CHECK(broken_law(analysis, facts) == "");
        CHECK(is_monotone(function, analysis, facts));
    });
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

TEST_CASE("the worklist and the textbook's rounds find the same facts") {
    for_each_analysis(40, [](const Function& function, auto make) {
        auto analysis = make();
        auto traced = make();
        Solver solver(function, analysis);
        solver.solve();
        auto rounds = Solver(function, traced).solve_in_rounds(100);
        bool agree = rounds.back() == rounds[rounds.size() - 2];
        for (BlockId block : function.blocks.ids()) agree = agree && solver.facts(block) == rounds.back()[block];
        CHECK(agree);
    });
}

TEST_CASE("a copy of a map of values does not change with the original") {
    Constant one = Constant::of_int(1);
    ValueMap original(200);
    original.set(VarId(130), ValueRef(one));
    ValueMap copy = original;
    original.set(VarId(130), ValueRef::nac());
    CHECK(copy[VarId(130)].constant() == &one);
    CHECK(copy[VarId(0)].is_undef());
    CHECK(copy.meet(original));
    CHECK(copy[VarId(130)].is_nac());
}

}  // namespace
}  // namespace flowlens::testing
