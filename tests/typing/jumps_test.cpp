// What follows from whether a statement can complete normally. Each verdict is that of javac 25.

#include <absl/strings/str_replace.h>
#include <doctest/doctest.h>

#include <initializer_list>
#include <string>

#include "tests/support/check_typing.h"

namespace flowlens::testing {
namespace {

/// MISS is a condition that matches `s` when it is false, and USE reads `s`.
void check_binding_scopes(const std::string& mark, std::initializer_list<const char*> variants) {
    std::string text = R"(
        class A {
            sealed interface P permits E {}
            enum E implements P { A, B }
            static final boolean T = true;
    )";
    for (const char* variant : variants) {
        text += "void f(Object o, boolean b, int i, P p, E e) { " +
                absl::StrReplaceAll(variant, {{"MISS", "!(o instanceof String s)"}, {"USE", "s.length();"}}) +
                " } //! " + mark + "\n";
    }
    check_typing(text + "}");
}

TEST_CASE("a pattern variable stays in scope where no other way goes on") {
    check_binding_scopes("s: String",
                         {
                             "L: { while (MISS) { break L; } USE }",
                             "L: if (MISS) { return; } USE",
                             "L: while (MISS) { continue L; } USE",
                             "while (MISS) { switch (i) { case 1: break; } } USE",
                             "if (MISS) { while (true) { try { break; } finally { return; } } } USE",
                             "if (MISS) { L: { try { break L; } finally { return; } } } USE",
                             "if (MISS) { L: try { break L; } finally { return; } } USE",
                             "if (MISS) { switch (i) { default: try { break; } finally { return; } } } USE",
                             "if (MISS) { do { try { continue; } finally { return; } } while (b); } USE",
                             "if (MISS) { switch (p) { case E.A -> { return; } case E.B -> { return; } } } USE",
                             "if (MISS) { switch (p) { case E.A: case E.B: return; } } USE",
                             "if (MISS) { switch (e) { case A, B: return; case null: return; } } USE",
                             "if (MISS) { switch (e) { case A: return; case E x: return; } } USE",
                             "if (MISS) { while (T) {} } USE",
                             "if (MISS) { while (!false) {} } USE",
                             "if (MISS) { synchronized (o) { return; } } USE",
                             "if (MISS) return; else if (b) return; USE",
                             "if (o instanceof String s) {} else if (b) return; else return; USE",
                             "switch (i) { case 1: if (MISS) { break; } USE }",
                             "i = switch (i) { default: while (MISS) { yield 1; } USE yield 2; };",
                             "L: { if (MISS) break L; USE }",
                             "for (;;) { L: if (MISS) { break; } USE }",
                         });
}

TEST_CASE("a pattern variable leaves scope where a break or a branch goes on without it") {
    check_binding_scopes(
        "unresolved-name",
        {
            "L: while (MISS) { break L; } USE",
            "L: if (MISS) { break L; } USE",
            "L: M: if (MISS) { break L; } USE",
            "L: do { if (b) break L; } while (MISS); USE",
            "L: for (;MISS;) { for (;;) break L; } USE",
            "while (MISS) { try { break; } finally { return; } } USE",
            "while (MISS) { try { break; } finally { continue; } } USE",
            "while (MISS) { try { break; } finally { b = true; } } USE",
            "while (MISS) { try { b = true; } finally { break; } } USE",
            "while (MISS) { try { b = true; } catch (Error x) { break; } finally { throw new Error(); } } USE",
            "L: while (MISS) { try { break L; } finally { return; } } USE",
            "L: if (MISS) { try { break L; } finally { return; } } USE",
            "while (MISS) { if (false) break; } USE",
            "if (MISS) { try { L: { break L; } } finally { b = true; } } USE",
            "if (MISS) { do { try { continue; } finally { b = true; } } while (b); } USE",
            "if (MISS) { while (true) { try { break; } finally { L: { break L; } } } } USE",
            "if (MISS) { switch (p) { case E.A: break; case E.B: return; } } USE",
            "if (MISS) { switch (e) { case E.A: case E.B: return; } } USE",
            "if (MISS) { switch (i) { default -> { return; } case 1 -> b = true; } } USE",
            "if (MISS) { switch (i) { default: return; case 1: } } USE",
            "if (MISS) { if (true) return; } USE",
            "if (b) return; else if (MISS) return; USE",
            "switch (i) { case 1: while (MISS) { break; } USE }",
            "switch (i) { case 1: if (MISS) { break; } case 2: USE }",
            "L: while (MISS) { if (b) break; } USE",
        });
}

TEST_CASE("a pattern variable is no error where its scope rests on what is missing") {
    check_binding_scopes("s: String", {
                                          "if (MISS) { while (Missing.FLAG) {} } USE",
                                          "if (MISS) { switch (Missing.get()) { case Missing.A: return; } } USE",
                                      });
}

TEST_CASE("how a lambda ends decides between overloads, and a doubt decides nothing") {
    check_typing(R"(
        class A {
            sealed interface P permits E {}
            enum E implements P { X }
            static final boolean T = true;
            void run(Runnable task) {}
            void run(Supplier<String> task) {}
            void each(Consumer<P> task) {}
            void each(Function<P, String> task) {}
            void f(P p, E e, Error x) {
                run(() -> { switch (p) { case E.X: throw x; } }); //! run -> A.run(java.util.function.Supplier)
                run(() -> { switch (e) { case E.X: throw x; } }); //! run -> A.run(java.lang.Runnable)
                run(() -> { for (;;) try { break; } finally { throw x; } }); //! run -> A.run(java.util.function.Supplier)
                each(v -> { switch (e) { case X: throw x; } }); //! each -> A.each(java.util.function.Consumer)
                each(v -> { switch (p) { case E.X: throw x; } }); //! each -> ?
                each(v -> { while (T) {} }); //! each -> ?
            }
        })");
}

}  // namespace
}  // namespace flowlens::testing
