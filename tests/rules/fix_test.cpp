#include "analysis/rules/fix.h"

#include <doctest/doctest.h>

#include "analysis/rules/fix_bytes.h"
#include "tests/support/findings.h"
#include "tests/support/test_workspace.h"

namespace flowlens::testing {
namespace {

std::string statements_of(const std::string& source) {
    std::string frame = in_method("@");
    size_t begin = frame.find('@');
    return source.substr(begin, source.size() - (frame.size() - 1));
}

std::string all_fixed_bytes(const std::string& bytes) {
    auto snapshot = snapshot_of({{"Test.java", std::string(SourceText::decode(bytes).text())}});
    return fix_bytes(bytes, snapshot->declarations(), FileId(0), RuleSeverities()).bytes;
}

std::string all_fixed(std::string_view statements) { return statements_of(all_fixed_bytes(in_method(statements))); }

/// The source after the first finding's fix whose title starts so; empty if there is none.
std::string fixed_by(std::string_view title, const std::string& source) {
    auto snapshot = snapshot_of({{"Test.java", source}});
    FileId file(0);
    Finding finding = snapshot->findings(file).at(0);
    for (const Fix& fix : fixes_for(finding, snapshot->parsed(file), snapshot->typed({file, finding.member}).get())) {
        if (fix.title.starts_with(title)) return apply_edits(source, fix.edits);
    }
    return "";
}

void check_left_alone(std::string_view statements) {
    CAPTURE(std::string(statements));
    CHECK_FALSE(findings_in(in_method(statements), RuleSeverities()).empty());
    CHECK(all_fixed(statements) == std::string(statements));
}

TEST_CASE("an unused variable goes with its line and its stores") {
    CHECK(all_fixed("f();\n  int n = p + 1;\n  n++;\n  n = n * 2;\n  f();") == "f();\n  f();");
    CHECK(all_fixed("f();\n  int n = 1; n++;\n  f();") == "f();\n  f();");
    CHECK(all_fixed("f();\n  int n; // why\n  f();") == "f();\n  // why\n  f();");
    CHECK(all_fixed("int u = 1, x = 2, v = 3, w; use(x);") == "int x = 2; use(x);");
    CHECK(all_fixed("int n = 0; for (int i = 0, j = 0; i < p; i++, j++) if (b) n++; else f();") ==
          "for (int i = 0; i < p; i++) if (b) {} else f();");
    CHECK(all_fixed("int first = p; int second = first; var list = new java.util.ArrayList<String>(); f();") == "f();");
}

TEST_CASE("side effects stay, in their order") {
    CHECK(all_fixed("int n = f();") == "f();");
    CHECK(all_fixed("\n  int n = -(f() + 2 * field++);") == "\n  f();\n  field++;");
    CHECK(all_fixed("int n; if (b) n = f() + f();") == "if (b) { f();\nf(); }");
    CHECK(all_fixed("\n  int x = f();\n  x = 2; use(x);") == "\n  int x;\n  f();\n  x = 2; use(x);");
    CHECK(all_fixed("int n; switch (p) { case 1 -> n = 1; default -> n = f(); }") ==
          "switch (p) { case 1 -> {} default -> f(); }");
}

TEST_CASE("an initializer goes, and the declaration stays") {
    CHECK(all_fixed("int x = 0, y[] = null; x = f(); y = a; use(y[x]);") == "int x, y[]; x = f(); y = a; use(y[x]);");
    CHECK(all_fixed("var x = 0L; x = f(); use(x);") == "long x; x = f(); use(x);");
    check_left_alone("var x = a; x = a.clone(); use(x);");
}

TEST_CASE("an assignment inside an expression leaves its value, if that has the same type") {
    CHECK(all_fixed("use(p = f());") == "use(f());");
    CHECK(all_fixed("int x, y; x = y = 5; f();") == "f();");
    check_left_alone("long x; use(x = f());");
    check_left_alone("use(p += 2);");
}

TEST_CASE("what may throw or is conditional is not removed unasked") {
    for (const char* value : {"a[p]", "a.length", "1 / p", "(int) (Object) s", "Integer.valueOf(p)", "b ? f() : 0"}) {
        check_left_alone(std::string("int n = ") + value + ";");
    }
    check_left_alone("String t = \"\" + this;");
    check_left_alone("boolean ok = b && f() > 0;");
    CHECK(fixed_by("Remove 'n' (may drop an exception)", in_method("int n = a[p]; f();")) == in_method("f();"));
    CHECK(fixed_by("Remove", in_method("int n = b ? f() : 0;")).empty());
}

TEST_CASE("a call that needs its target type does not become a statement") {
    for (std::string value :
         {"java.util.Comparator.comparing(t -> t.length())",
          "java.util.Comparator.nullsFirst(java.util.Comparator.comparing(String::length))",
          "new java.util.Comparator<>() { public int compare(String t, String u) { return 0; } }"}) {
        CHECK(fixed_by("Remove", in_method("java.util.Comparator<String> order = " + value + ";")).empty());
    }
    CHECK(all_fixed("Object list = java.util.List.of(s);") == "java.util.List.of(s);");
    check_left_alone("Class<?> type = String.class;");
}

TEST_CASE("any number of dead stores to one variable go at once") {
    std::string stores;
    for (int count = 0; count < 150; ++count) stores += "p = 1; ";
    CHECK(all_fixed(stores + "f();") == "f();");
}

TEST_CASE("the variable stays definitely assigned") {
    check_left_alone("int x = 5; try { x = 1; f(); } catch (Error e) { use(x); }");
    CHECK(all_fixed("int x = 5; x = 6; try { x = 1; f(); } catch (Error e) { use(x); }") ==
          "int x; x = 6; try { x = 1; f(); } catch (Error e) { use(x); }");
}

TEST_CASE("fixing leaves every other byte alone") {
    std::string head =
        "\xEF\xBB\xBF// Gr\xF6\xDF"
        "e \xB3\xA3\xC1\x5C \xE2\x82\r\nclass Test { void m() {\r\n";
    CHECK(all_fixed_bytes(head + "\tint 变量 = \"\xE9\".length() /* \xFF */;\r\n\tint n;\r\n} } // \xE9") ==
          head + "\t\"\xE9\".length();\r\n} } // \xE9");
}

TEST_CASE("a variable can be initialized, unless it must be assigned only once") {
    CHECK(fixed_by("Initialize", in_method("int x; if (b) x = 1; use(x);")) ==
          in_method("int x = 0; if (b) x = 1; use(x);"));
    CHECK(fixed_by("Initialize", in_method("int x[]; use(x);")) == in_method("int x[] = null; use(x);"));
    CHECK(fixed_by("Initialize", in_method("final int x; if (b) x = 1; use(x);")).empty());
    CHECK(fixed_by("Initialize", in_method("int x; if (b) x = 1; use((Runnable) () -> use(x));")).empty());
    check_left_alone("int x; use(x);");
}

TEST_CASE("suppressing a finding silences it") {
    CHECK(fixed_by("Suppress unused-variable on", in_method("\r\n\tint n;\r\n")) ==
          in_method("\r\n\t// flowlens-ignore unused-variable\r\n\tint n;\r\n"));
    for (std::string annotation :
         {"", "@SuppressWarnings(\"a\")", "@SuppressWarnings({\"a\"})", "@SuppressWarnings({})"}) {
        std::string fixed =
            fixed_by("Suppress unused-variable in 'm'", "class T {\n" + annotation + " void m() { int n; } }");
        CAPTURE(fixed);
        CHECK(fixed.find("flowlens:unused-variable") != std::string::npos);
        CHECK(findings_in(fixed, RuleSeverities()).empty());
    }
    CHECK(fixed_by("Suppress division-by-zero on", in_method("use(\"\"\"\n text\"\"\" + p / 0);")).empty());
}

}  // namespace
}  // namespace flowlens::testing
