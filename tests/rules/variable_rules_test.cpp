#include <doctest/doctest.h>

#include "tests/support/findings.h"

namespace flowlens::testing {
namespace {

void check_variables(std::string_view statements) {
    check_findings({"unused-variable", "dead-store", "redundant-initializer"}, in_method(statements));
}

TEST_CASE("updating itself is no use of a variable") {
    check_variables(R"(
        int n = 0; //! unused-variable
        n++;
        (n) += f();
        n = -(n + 1) * 2;
        int counted = 0;
        use(counted++);
        String walked = s;
        while (b) walked = walked.trim();
        int yielded = 0;
        use(switch (p) { default -> yielded++; });
    )");
}

TEST_CASE("some variables are unread on purpose") {
    check_variables(R"(
        int _first = f(), unusedSecond = f(), ignored = f();
        ignored = f();
        @lombok.Cleanup var reader = new java.io.StringReader(s);
        @SuppressWarnings("unchecked") int plain = f(); //! unused-variable
        Class<?> type = String.class; //! unused-variable
        for (int each : a) f();
        try (var resource = new java.io.StringReader(s)) {} catch (Error e) {}
        if (s instanceof String text) f();
    )");
    check_findings({"unused-variable"}, "class Test { static { Class<?> loaded = Thread.class; } }");
}

TEST_CASE("a local that an unknown superclass may hide is not called unused") {
    check_variables("int size = f(); use(new com.absent.Base() { int get() { return size; } });");
}

TEST_CASE("a constant that is folded away is still used") {
    check_variables("final int one = 1; final int two = one + 1; switch (p) { case two -> f(); }");
}

TEST_CASE("a handler keeps the earlier store live") {
    check_variables(R"(
        int port = 80;
        try { port = f(); } catch (Exception e) { use(port); return; }
        use(port);
        port = 1; //! dead-store
    )");
}

TEST_CASE("idioms are no dead stores") {
    check_variables(R"(
        String t = s.trim();
        use(t);
        t = s = null;
        use(a[p++]);
        int i = f();
        use(i);
        i++; //! dead-store
    )");
}

TEST_CASE("a store that only code behind a flag reads is live") {
    check_variables("final boolean debug = false; int x = f(); use(x); x = f(); if (debug) use(x);");
}

TEST_CASE("a loop's variable has dead stores too") {
    check_variables(R"(
        for (int i = 0; i < p; i++) use(i);
        int j = 5; //! dead-store
        for (j = 0; j < p; j++) use(j);
        for (int each : a) each = 1; //! dead-store
    )");
}

TEST_CASE("only a placeholder is a redundant initializer, and only where the compiler can do without") {
    check_variables(R"(
        long zero = 0L; //! redundant-initializer
        String empty = ""; //! redundant-initializer
        int minus = -1; //! redundant-initializer
        double real = -1.0; //! redundant-initializer
        int one = 1; //! dead-store
        int other = -2; //! dead-store
        zero = f(); empty = s; minus = f(); real = f(); one = f(); other = f();
        use(zero + empty + minus + real + one + other);
        int needed = 0;
        try { needed = 1; f(); } catch (Error e) { use(needed); }
    )");
}

TEST_CASE("a dead store names what overwrites it") {
    CHECK(explained_findings({"dead-store"}, in_method("int x = f();\nif (b) x = 1;\nelse x = 2;\nuse(x);")) ==
          "x: the value stored in 'x' is never read: it is overwritten on line 2 or 3\n"
          "  2: 'x' is overwritten here\n"
          "  3: 'x' is overwritten here\n");
    CHECK(explained_findings({"dead-store"}, in_method("while (b) { p = f(); use(p);\np = 1;\nif (b) p = 2; }"))
              .find("it is overwritten on line 3 or 1\n") != std::string::npos);
    CHECK(explained_findings({"dead-store"}, in_method("\np = 1;")) ==
          "p: the value stored in 'p' is never read, and callers do not see it\n"
          "  1: 'p' is declared here\n");
}

TEST_CASE("a store in a loop may overwrite itself") {
    CHECK(explained_findings({"dead-store"}, in_method("while (b) p = f();"))
              .starts_with(
                  "p: the value stored in 'p' is never read: it is overwritten in the next round of the loop\n"));
}

TEST_CASE("a message cuts a long name short") {
    CHECK(findings_in(in_method("int " + std::string(5000, 'n') + ";"), default_rules()).at(0).message ==
          "'" + std::string(60, 'n') + "...' is never used");
}

TEST_CASE("a member with a syntax error gets nothing else, and the others keep their findings") {
    check_findings({"unused-variable"}, R"(class Test {
        void broken() {
            int spare = 1;
            int half = spare * ; //! syntax-error
        }
        void sound() {
            int spare = 1; //! unused-variable
        }
    })");
}

}  // namespace
}  // namespace flowlens::testing
