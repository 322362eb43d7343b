#include <doctest/doctest.h>

#include "tests/support/findings.h"

namespace flowlens::testing {
namespace {

void check_constant_rules(std::string_view statements) {
    check_findings({"constant-condition", "unreachable-code", "division-by-zero", "null-dereference"},
                   in_method(statements));
}

TEST_CASE("a constant condition covers the largest part that is decided, and names its definitions") {
    CHECK(explained_findings({"constant-condition"}, in_method("int k = 1;\nint n = 2;\nif (k > n && b) f();")) ==
          "k > n && b: the condition 'k > n && b' is always false ('k' is set to 1 on line 1)\n"
          "  1: 'k' is set to 1 here\n"
          "  2: 'n' is set to 2 here\n");
    CHECK(explained_findings({"constant-condition"}, in_method("int k = 1; while (b && !(k > 2)) f();")) ==
          "!(k > 2): the operand '!(k > 2)' is always true ('k' is set to 1 on line 1)\n"
          "  1: 'k' is set to 1 here\n");
    CHECK(explained_findings({"constant-condition"}, in_method("String k = \"x\"; switch (k) { default: }")) ==
          "k: the selector 'k' is always \"x\" ('k' is set to \"x\" on line 1)\n"
          "  1: 'k' is set to \"x\" here\n");
}

TEST_CASE("a null selector decides a switch that has a case for it") {
    auto conditions = [](const std::string& cases) {
        return explained_findings({"constant-condition"}, in_method("String k = null; switch (k) {" + cases + "}"));
    };
    CHECK(conditions("case null -> f(); default -> f();").starts_with("k: the selector 'k' is always null"));
    CHECK(conditions("default -> f();").empty());
}

TEST_CASE("compile-time constants and asserts are meant that way") {
    check_constant_rules(R"(
        final boolean debug = false;
        int k = 1;
        if (debug && b) f();
        if (k == 1 && debug) f();
        assert k == 1;
        assert (k == 1 ? b : !b);
        int level = 0;
        if (debug) level = 2;
        if (level > 0) f();
        do { f(); } while (false);
    )");
}

TEST_CASE("nothing that follows from a setting is a mistake") {
    check_findings({"constant-condition", "unreachable-code", "division-by-zero"}, R"(class Test {
        static final boolean DEBUG = false;
        static final int WORKERS = 1;
        int m(int p) {
            boolean trace = DEBUG, VERBOSE = false;
            int level = DEBUG ? 2 : 0;
            if (trace || VERBOSE || level > 0) p /= level;
            for (int i = 1; i < WORKERS; i++) p++;
            int idle = WORKERS - 1;
            return p / idle; //! division-by-zero
        }
    })");
}

TEST_CASE("a test on a value of unknown type may unbox it, and throw") {
    for (std::string test : {"value", "value > 0", "b == (value > 0)", "value instanceof com.absent.Optional"}) {
        CAPTURE(test);
        check_findings({"constant-condition", "dead-store"},
                       in_method("var value = com.absent.Source.get(); int step = 1; try { if (" + test +
                                 ") { step = 2; f(); } } catch (Throwable e) { if (step == 1) f(); }"));
    }
}

TEST_CASE("a condition in a finally block is judged over all ways into it") {
    check_constant_rules(R"(
        boolean done = false;
        try { f(); done = true; } finally { if (!done) f(); }
    )");
}

TEST_CASE("a region of unreachable code is reported once, from its first statement to its last") {
    CHECK(explained_findings({"unreachable-code"}, in_method("int k = 1;\nif (k == 2) {\n{ f(); } use(1);\n}")) ==
          "f(); } use(1);: this code never runs: 'k == 2' is always false (line 2)\n"
          "  2: 'k == 2' is always false\n");
    check_constant_rules(R"(
        int k = 3;
        switch (k) { //! constant-condition
            case 1:
                f(); //! unreachable-code
            case 2:
                f();
            case 3:
                break;
            default:
                f(); //! unreachable-code
        }
        if (k == 3) f(); //! constant-condition
        else if (b) f(); //! unreachable-code
        else f();
        use(k == 3 ? 1 : f()); //! constant-condition
        for (int i = 0; i > k; i++) //! constant-condition
            f(); //! unreachable-code
    )");
}

TEST_CASE("code after a jump is unreachable") {
    check_constant_rules(R"(
        for (int i = 0; i < p;
             i++) { //! unreachable-code
            if (b) return; else break;
        }
        try { return; } finally { f(); }
        f(); //! unreachable-code
    )");
    check_constant_rules("while (true) f();\nf(); //! unreachable-code");
}

TEST_CASE("unreachable code names its cause") {
    auto explained = [](std::string_view code) { return explained_findings({"unreachable-code"}, in_method(code)); };
    CHECK(explained("for (; b; p++)\nreturn;") ==
          "p++: this code never runs: every path through the loop's body leaves the loop\n"
          "  2: this body runs at most once\n");
    CHECK(explained("s = null;\nswitch (s) { case null -> {} default -> f(); }") ==
          "f();: this code never runs: 's' is always null (line 2)\n"
          "  2: 's' is always null\n");
}

TEST_CASE("unreachable code is a hint only while its cause is warned of") {
    std::string source = in_method("int k = 1; if (k == 2) f();");
    std::vector<Finding> both = findings_in(source, default_rules());
    REQUIRE(both.size() == 2);
    CHECK(both[0].severity == Severity::Warning);
    CHECK(both[1].severity == Severity::Hint);
    CHECK(both[1].rule->marks_unnecessary);
    CHECK(findings_in(source, only_rules({"unreachable-code"})).at(0).severity == Severity::Warning);
}

TEST_CASE("nothing is found in a lambda that is never made") {
    check_constant_rules(R"(
        int zero = 0;
        Runnable made = () -> use(p / zero); //! division-by-zero
        if (zero > 0) //! constant-condition
            made = () -> use(p / 0); //! unreachable-code
    )");
}

TEST_CASE("only integers cannot be divided by zero") {
    check_constant_rules(R"(
        int zero = 0;
        use(1.5 / zero);
        use(p / 0.0);
        use(com.absent.Config.SCALE / zero);
        use(p % zero); //! division-by-zero
        a[0] /= 0; //! division-by-zero
        f();
    )");
}

TEST_CASE("every kind of dereference counts, once") {
    check_constant_rules(R"(
        int[] none = null;
        if (b) for (int each : none) f(); //! null-dereference
        String text = null;
        use("" + text);
        use(text.valueOf(1));
        text.length(); //! null-dereference
        text.length();
        Object lock = null;
        synchronized (lock) {} //! null-dereference
        try (AutoCloseable absent = null) { f(); }
        throw null;
    )");
    check_constant_rules("Integer box = null;\nint n = box; //! null-dereference");
    check_constant_rules("Integer box = null;\nuse(box + 1); //! null-dereference");
}

TEST_CASE("a test makes a value null") {
    CHECK(explained_findings({"null-dereference"}, in_method("if (s == null)\nuse(s.length());")) ==
          "s: 's' is always null where it is dereferenced ('s' is null by the test on line 1)\n"
          "  1: 's' is null by this test\n");
    check_constant_rules("if (s != null) return;\ns.length(); //! null-dereference");
    check_constant_rules("use(s != null || s.isEmpty()); //! null-dereference");
    check_constant_rules("while (s != null) s = s.trim();\ns.length(); //! null-dereference");
    check_constant_rules("if (s == null) return; s.length();");
}

TEST_CASE("the test that is blamed is the one that made the value null") {
    std::string explained = explained_findings(
        {"null-dereference"}, in_method("while ((s = s.trim()) != null) f();\nuse(s == null ? 1 : 2);\ns.length();"));
    CHECK(explained.find("by the test on line 1") != std::string::npos);
}

TEST_CASE("an expression is repeated only from an earlier line, with its variables unchanged") {
    check_findings({"repeated-expression"}, in_method(R"(
        int q = f();
        use(p * q); use(p * q);
        use(p * q); //! repeated-expression
        q = f();
        use(p * q);
        if (b) use(p - q);
        use(p - q);
    )"));
}

}  // namespace
}  // namespace flowlens::testing
