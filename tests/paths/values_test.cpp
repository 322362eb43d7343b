// What the interpreter knows of a variable at the last place where it is named.

#include <absl/strings/str_join.h>
#include <doctest/doctest.h>

#include <optional>
#include <string>

#include "analysis/paths/path_facts.h"
#include "analysis/paths/value_text.h"
#include "tests/support/lowered_method.h"

namespace flowlens::testing {
namespace {

std::string known_of(std::string_view name, const std::string& statements) {
    LoweredMethod method(statements);
    paths::Callees callees;
    paths::MemberPaths found = paths::follow_paths(*method.ir, paths::Claims::ForValues, callees);
    NodeId read = method.last_name(name);
    std::optional<paths::SymbolicValue> value = found.functions[method.ir->function_around(read)].value_at(read);
    if (!value) return "not reached";
    const TypedBody& typed = *method.ir->typed;
    return absl::StrJoin(paths::describe(*value, typed.locals[typed.local(read)].type, found.objects), ", ");
}

TEST_CASE("tests, masks and casts give ranges") {
    CHECK(known_of("p", "if (p >= 0 && p < 10) use(p);") == "0 to 9");
    CHECK(known_of("p", "if (p != 0) use(p);") == "not 0");
    CHECK(known_of("p", "if (p == 1 || p == 7) use(p);") == "1 or 7");
    CHECK(known_of("k", "int k = p & 0xF; use(k);") == "0 to 15");
    CHECK(known_of("k", "int k = (byte) p; use(k);") == "-128 to 127");
    CHECK(known_of("k", "int k = a.length; use(k);") == "at least 0");
    CHECK(known_of("p", "switch (p) { case 1, 2, 3 -> use(p); default -> {} }") == "1 to 3");
    CHECK(known_of("p", "use(p);") == "");
}

TEST_CASE("a sum that may overflow has the values that it wraps round to") {
    CHECK(known_of("k", "if (p < 0) return; int k = p + 1; use(k);") == "-2147483648 or at least 1");
    CHECK(known_of("k", "if (p < 0 || p >= a.length) return; int k = p + 1; use(k);") == "at least 1");
}

TEST_CASE("a loop's counter stays within its bounds, inside the loop and after it") {
    CHECK(known_of("i", "for (int i = 0; i < 10; i++) use(i);") == "0 to 9");
    CHECK(known_of("i", "int i = 0; while (i < 10) i++; use(i);") == "10");
    CHECK(known_of("i", "for (int i = 9; i >= 0; i--) use(i);") == "0 to 9");
    CHECK(known_of("i", "for (int i = 0; i < 5; i++) for (int j = 0; j < p; j++) use(i);") == "0 to 4");
    CHECK(known_of("i", "for (int i = a.length - 1; i >= 0; i--) use(a[i]);") == "0 to 2147483646");
    CHECK(known_of("k", "int k = 1; while (f() > 0) k *= 3; use(k);") == "");
}

TEST_CASE("a read has the value from before the operands that follow it") {
    CHECK(known_of("k", "int k = p & 3; int q = k; use(k + 7 / q);") == "0 to 3");
    CHECK(known_of("k", "int k = p & 3; int q = k; use(7 / q + k);") == "1 to 3");
}

TEST_CASE("a reference is known by its tests, its uses and how it was made") {
    CHECK(known_of("s", "if (s == null) use(s);") == "null");
    CHECK(known_of("s", "s.length(); use(s);") == "never null");
    CHECK(known_of("t", "String t = b ? s : null; use(t);") == "may be null");
    CHECK(known_of("o", "Object o = new StringBuilder(); use(o);") == "never null, exactly StringBuilder");
    CHECK(known_of("o", "Object o = s; if (o instanceof String) use(o);") == "never null, instance of String");
    CHECK(known_of("e", "Thread.State e = b ? Thread.State.NEW : Thread.State.BLOCKED; use(e);") ==
          "State.NEW or State.BLOCKED");
}

TEST_CASE("an assert may be switched off, so it proves nothing") {
    CHECK(known_of("p", "assert p > 0; use(p);") == "");
}

TEST_CASE("a handler sees the values from before each thing that may throw") {
    CHECK(known_of("k", "int k = 0; try { f(); k = 1; f(); k = 2; } catch (RuntimeException e) { use(k); }") ==
          "0 to 1");
}

TEST_CASE("a lambda and a local class know what held of their captures") {
    CHECK(known_of("p", "if (p > 3 && p < 6) { Runnable r = () -> use(p); }") == "4 to 5");
    CHECK(known_of("s", "if (s != null) new Object() { void g() { use(s); } };") == "never null");
}

TEST_CASE("a method's contract is no proof where it can be overridden") {
    CHECK(known_of("k", "int k = s.length(); use(k);") == "at least 0");
    CHECK(known_of("k", "java.util.List<String> l = null; if (b) l = java.util.List.of(); int k = l.size(); use(k);") ==
          "");
}

TEST_CASE("a method with very many paths loses precision, and not its facts") {
    std::string statements = "int k = 0;";
    for (int i = 0; i < 40; ++i)
        statements += "boolean b" + std::to_string(i) + " = f() > 0; if (b" + std::to_string(i) + ") k++;";
    for (int i = 0; i < 40; ++i) statements += "if (b" + std::to_string(i) + ") f();";
    CHECK(known_of("k", statements + "use(k);") == "0 to 40");
}

TEST_CASE("random code is followed to the end within the budget") {
    size_t complete = 0;
    constexpr unsigned seeds = 60;
    for (unsigned seed = 0; seed < seeds; ++seed) {
        LoweredMethod method(random_statements(seed));
        paths::Callees callees;
        paths::MemberPaths found = paths::follow_paths(*method.ir, paths::Claims::ForFindings, callees);
        CHECK(found.functions.front().status != paths::FunctionPaths::Status::BudgetSpent);
        complete += found.functions.front().is_complete();
    }
    CHECK(complete > seeds / 2);
}

}  // namespace
}  // namespace flowlens::testing
