#include "analysis/summaries/method_summaries.h"

#include <absl/strings/str_join.h>
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <string>
#include <string_view>

#include "analysis/summaries/summary_text.h"
#include "tests/support/test_workspace.h"

namespace flowlens::testing {
namespace {

/// The summary of `A.f`, in words.
std::string summary_in(const std::string& source, std::string_view method_name = "f") {
    auto snapshot = snapshot_of({{"A.java", source}});
    const Declarations& declarations = *snapshot->declarations();
    const MethodSymbol& method = *declarations.find_class("A")->methods(declarations.names().intern(method_name))[0];
    SharedSummary summary = summary_of(*snapshot, method);
    return summary ? absl::StrJoin(describe(*summary, method), "; ") : "none";
}

std::string summary_among(std::string_view members) { return summary_in(fmt::format("class A {{ {} }}", members)); }

TEST_CASE("a summary says what is returned for which arguments") {
    CHECK(summary_among(R"(String f(int index) { if (index < 0) return null; return "s"; })") ==
          "returns null when index < 0; never returns null when index >= 0; is pure");
    CHECK(summary_among("boolean f(Object o) { return o == null; }") ==
          "returns true when o == null; returns false when o != null; is pure");
    CHECK(summary_among("Object f(Object o) { return o; }") == "returns o; is pure");
    CHECK(summary_among(R"(String f(String s) { if (s == null) s = "d"; return s; })") ==
          "never returns null; is pure");
    CHECK(summary_among("int n; Object f() { return n > 0 ? this : null; }") == "may return null; is pure");
    CHECK(summary_among("boolean f() { return false; }") == "is pure");
}

TEST_CASE("a summary says when a method throws") {
    CHECK(summary_among("void f() { throw new Error(); }") == "never returns");
    CHECK(summary_among("void f(boolean ok) { if (!ok) g(); } static void g() { throw new Error(); }") ==
          "throws when !ok; is pure");
    CHECK(summary_among("void f(int n) { if (n == 3) throw new Error(); }") == "throws when n == 3; is pure");
}

TEST_CASE("a summary says what happens to resources") {
    auto check_says = [](const std::string& members, std::string_view phrase) {
        std::string summary = summary_in("import java.io.*; class A { Reader kept; " + members + " }");
        CAPTURE(summary);
        CHECK(summary.find(phrase) != std::string::npos);
    };
    check_says("Reader f(File file) throws IOException { return new FileReader(file); }", "the result must be closed");
    check_says("void f(Reader in) throws IOException { if (in != null) in.close(); }", "closes in");
    check_says("void f(Reader in) throws IOException { in.read(); }", "leaves in open");
    check_says("void f(Reader in) { kept = in; }", "may keep, pass on or close in");
    check_says("Reader f(Reader in) { return new BufferedReader(in); }", "the result holds in");
}

TEST_CASE("a summary says what is dereferenced") {
    CHECK(summary_among("void f(int[] a) { a[0] = 1; }") == "dereferences a; writes no field");
    CHECK(summary_among("void f(A a, A b) { a.f(a, a); b.f(b, b); }") == "dereferences a; dereferences b");
    CHECK(summary_among("int n; void f(A a, boolean on) { if (on) n = a.n; }") == "dereferences a when on; writes n");
    CHECK(summary_among("void f(A a) { try { a.f(a); } catch (RuntimeException e) { } }").empty());
    CHECK(summary_among("boolean done; void f(A a) { if (done) return; a.f(a); }").empty());
}

TEST_CASE("a summary says what is written") {
    CHECK(summary_among("int a, b; void f() { b = 1; g(); } private void g() { a = 2; }") == "writes a, b");
    CHECK(summary_among("int a; void f() { g(); } void g() { a = 2; }").empty());
    CHECK(summary_among("volatile Object a; Object f() { return a; }").empty());
    CHECK(summary_among("Object a; synchronized Object f() { return a; }").empty());
    CHECK(summary_among("int[] f() { return new int[1]; }") == "never returns null; changes nothing");
}

TEST_CASE("recursion reaches a fixed point") {
    CHECK(summary_among(R"(static String f(int n) { return n <= 0 ? "s" : f(n - 1); })") ==
          "never returns null; is pure");
    CHECK(summary_among(R"(static String f(A a) { return a.n > 0 ? g(a) : "s"; } int n;
                           static String g(A a) { return a.n > 1 ? f(a) : null; })") ==
          "may return null; dereferences a; is pure");
    CHECK(summary_among("static void f() { g(); } static void g() { f(); }") == "never returns");
    CHECK(summary_among("static int f(int n) { return n <= 0 ? 0 : f(n - 1) + 1; }").find(" to ") == std::string::npos);
}

TEST_CASE("members without source have summaries") {
    CHECK(summary_in("record A(Object f) {}") == "is pure");
    CHECK(summary_in("@lombok.Data class A { Object x; }", "getX") == "is pure");
    CHECK(summary_in("@lombok.Data class A { Object x; }", "setX") == "writes x");
}

TEST_CASE("broken code, and the top of a very long chain of calls, have no summary") {
    CHECK(summary_among("Object f() { int = ; return null; }") == "none");
    std::string chain = "static Object f() { return g0(); } static Object g500() { return null; }";
    for (int i = 0; i < 500; ++i) chain += fmt::format("static Object g{}() {{ return g{}(); }}\n", i, i + 1);
    CHECK(summary_among(chain) == "none");
}

}  // namespace
}  // namespace flowlens::testing
