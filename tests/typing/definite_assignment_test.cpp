#include <doctest/doctest.h>

#include "tests/support/findings.h"

namespace flowlens::testing {
namespace {

void check_assignment(const std::string& source) { check_findings({"uninitialized-use"}, source); }

std::string why_unassigned(std::string_view statements) {
    std::string explained = explained_findings({"uninitialized-use"}, in_method(statements));
    size_t begin = explained.find("it gets no value ");
    return begin == std::string::npos ? explained : explained.substr(begin + 17, explained.find('\n') - begin - 17);
}

TEST_CASE("a variable counts as assigned after its first bad read on a path") {
    check_assignment(in_method(R"(
        int x;
        if (b) {
            use(x); //! uninitialized-use
            use(x);
        }
        x++; //! uninitialized-use
        use(x);
        int y = y + 1; //! uninitialized-use
        int z = (z = 1) + z;
    )"));
}

TEST_CASE("conditions assign when true and when false") {
    check_assignment(in_method(R"(
        int t, u, v, w, x, y;
        if (b && (t = f()) > 0) use(t);
        if (!(b || (u = f()) > 0)) use(u);
        if (b ? (v = f()) > 0 : false) use(v);
        if (b || (w = f()) > 0) use(w); //! uninitialized-use
        if ((b && (x = f()) > 0) == true) use(x); //! uninitialized-use
        if (switch (p) { case 0 -> (y = f()) > 0; default -> false; }) use(y);
    )"));
}

TEST_CASE("only compile-time constants decide a condition") {
    check_assignment(in_method(R"(
        final boolean yes = true;
        boolean variable = true;
        int x, y, z;
        if (yes) x = 1;
        use(x);
        if (variable) y = 1;
        use(y); //! uninitialized-use
        if (!yes) use(z);
        while (yes) { z = 1; break; }
        use(z);
    )"));
}

TEST_CASE("a condition on a missing library's name may be constant") {
    check_assignment(in_method(R"(
        int x, y;
        if (com.absent.Config.isOn()) y = 1;
        use(y); //! uninitialized-use
        if (com.absent.Config.ON) x = 1;
        use(x);
    )"));
}

TEST_CASE("jumps carry their assignments to their targets") {
    check_assignment(in_method(R"(
        int w, x, y, z;
        outer: for (;;) {
            while (b) { if (p > 0) break outer; }
            x = 1;
            break;
        }
        use(x); //! uninitialized-use
        do { if (b) continue; y = 1; } while (y > 0); //! uninitialized-use
        for (int i = 0; i < p; i += z) z = 1;
        for (int i : a) w = i;
        use(w); //! uninitialized-use
    )"));
}

TEST_CASE("a handler sees nothing that its try assigns, and a finally block assigns on every way out") {
    check_assignment(in_method(R"(
        int w, x, y, z;
        try { x = 1; } catch (RuntimeException e) { use(x); } //! uninitialized-use
        try { y = f(); } finally { use(y); } //! uninitialized-use
        block: { try { if (b) break block; } finally { z = 1; } }
        use(z);
        assert (w = 1) > 0;
        use(w); //! uninitialized-use
    )"));
}

TEST_CASE("a switch statement is exhaustive by a default, a pattern or a null") {
    check_assignment(R"(class Test {
        sealed interface Shape permits Side {}
        enum Side implements Shape { LEFT, RIGHT }
        int m(Side side, Shape shape) {
            int w, x, y, z;
            switch (side) { case Side.LEFT -> w = 1; case RIGHT -> w = 2; }
            switch (side) { case null -> x = 0; case LEFT, RIGHT -> x = 1; }
            switch (shape) { case Side any -> y = 1; }
            switch (shape) { case Side.LEFT -> z = 1; case Side.RIGHT -> z = 2; }
            return x + y + z
                + w; //! uninitialized-use
        }
    })");
}

TEST_CASE("lambdas and classes need a local assigned before them") {
    check_assignment(in_method(R"(
        int x;
        Runnable early = () -> use(x); //! uninitialized-use
        class Local { int get() { return x; } } //! uninitialized-use
        new Object() { int copy = x; }; //! uninitialized-use
        x = 1;
        Runnable late = () -> use(x);
    )"));
}

TEST_CASE("blank finals are followed through initializers and constructors") {
    check_assignment(R"(class Test {
        static final int FIRST, SECOND;
        static { FIRST = 1; }
        static int early = FIRST + SECOND; //! uninitialized-use
        static { SECOND = Test.SECOND; }
        final int byBlock, byConstructor;
        { byBlock = SECOND; }
        int copy = byBlock;
        Test(Test other) {
            int sum = byBlock + other.byConstructor + Test.this.byConstructor;
            sum += (this).byConstructor; //! uninitialized-use
            byConstructor = sum;
        }
        Test() { this(null); int sum = byConstructor; }
        int get() { return byConstructor; }
        record Pair(int left) { Pair { left = this.left; } } //! uninitialized-use
    })");
}

TEST_CASE("a field that is assigned before super() is assigned in the initializers") {
    check_assignment(R"(class Test {
        final int size;
        int twice = this.size * 2;
        final int late;
        int early = this.late; //! uninitialized-use
        Test(int size) { this.size = size; super(); late = 1; }
    })");
}

TEST_CASE("a local class has blank finals of its own") {
    check_assignment(in_method(R"(
        class Local {
            final int first, second;
            { first = 1; }
            int early = first + second; //! uninitialized-use
            Local() { second = first; }
            int get() { return second; }
        }
        class Other {
            final int only;
            Other() { only = only + 1; } //! uninitialized-use
            Other(int n) { this(); use(only); }
        }
    )"));
}

TEST_CASE("the branch that skips the assignment is named") {
    CHECK(why_unassigned("int x;\nif (b) x = 1;\nuse(x);") == "when 'b' is false (line 2)");
    CHECK(why_unassigned("int x;\nif (p > 0) {\nif (b) f(); else x = 1;\n} else x = 2;\nuse(x);") ==
          "when 'b' is true (line 3)");
    CHECK(why_unassigned("int x;\nif (p > 0) {\nif (b) x = 1;\nreturn; }\nuse(x);") ==
          "when 'p > 0' is false (line 2)");
    CHECK(why_unassigned("int x; for (int i : a) x = i; use(x);") == "when 'a' is empty (line 1)");
    CHECK(why_unassigned("int x; switch (p) { case 1 -> x = 1; } use(x);") == "when no case matches 'p' (line 1)");
    CHECK(why_unassigned("int x; switch (p) { case 1: x = 1; break;\ndefault: } use(x);") ==
          "in this case of the switch (line 2)");
    CHECK(why_unassigned("int x; try { x = f(); }\ncatch (Error e) {} use(x);") ==
          "when the try block throws (line 2)");
    CHECK(why_unassigned("int x; while (true) {\nif (b) break; x = 1; } use(x);") == "before 'break' (line 2)");
    CHECK(why_unassigned("int x;\nuse(x);") == "x: 'x' may be read before it is assigned\n  1: 'x' is declared here\n");
}

}  // namespace
}  // namespace flowlens::testing
