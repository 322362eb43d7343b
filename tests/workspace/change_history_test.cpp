#include <doctest/doctest.h>

#include "analysis/workspace/workspace.h"
#include "tests/support/typed_source.h"

namespace flowlens::testing {
namespace {

std::shared_ptr<const Snapshot> with_open_file(Workspace& workspace, const std::string& text) {
    workspace.set_open("A.java", std::make_shared<const SourceText>(text));
    return workspace.snapshot();
}

/// The text has an edit `«before|after»`, which must change its findings to those of a fresh workspace.
void check_edit_is_seen(const std::string& text) {
    CAPTURE(text);
    const std::string open = "«";
    const std::string close = "»";
    size_t start = text.find(open);
    size_t bar = text.find('|', start);
    size_t end = text.find(close);
    auto version = [&](size_t first, size_t last) {
        return text.substr(0, start) + text.substr(first, last - first) + text.substr(end + close.size());
    };
    auto messages = [](Workspace& workspace, const std::string& source) {
        std::string all;
        for (const Finding& each : with_open_file(workspace, source)->findings(FileId(0))) {
            if (each.rule != find_rule("syntax-error")) all += each.message + '\n';
        }
        return all;
    };
    Workspace edited({}, test_library());
    Workspace fresh({}, test_library());
    std::string before = messages(edited, version(start + open.size(), bar));
    std::string after = messages(edited, version(bar + 1, end));
    CHECK(after == messages(fresh, version(bar + 1, end)));
    CHECK(after != before);
}

TEST_CASE("typing a new method rechecks only the methods that spell its name") {
    const std::string head = R"(class A {
    int count;
    int first(int p) {
        int x = p; x = count; return x;
    }
    int second(int[] all) {
        int y = all.length; y = first(2); return y;
    }
)";
    Workspace workspace({}, test_library());
    auto members_checked = [&](const std::string& typed) {
        size_t before = workspace.counts().checked;
        auto findings = with_open_file(workspace, head + typed + "\n}\n")->findings(FileId(0));
        CHECK(std::ranges::count(findings, find_rule("dead-store"), &Finding::rule) == 2);
        return workspace.counts().checked - before;
    };
    CHECK(members_checked("") == 2);
    const std::string added = "    private long third(int q) { }";
    for (size_t keys = 1; keys <= added.size(); ++keys) {
        CAPTURE(added.substr(0, keys));
        CHECK(members_checked(added.substr(0, keys)) <= 1);
    }
    CHECK(members_checked("    void first() { }") == 3);
}

TEST_CASE("a method is rechecked when a name that it spells means something else") {
    check_edit_is_seen("class A { static final int K = «0|1»; int f() { return 1 / K; } }");
    check_edit_is_seen("class A { «int|String» g() { throw null; } int f() { return g(); } }");
    check_edit_is_seen("class A { «|A(int n) {}» Object f() { return new A(); } }");
    check_edit_is_seen("class A { int g() { return 1; } class B { «|void g(int n) {}» int f() { return g(); } } }");
    check_edit_is_seen("class B { «|String n;» } class A { int f(int n) { new B() { int m = n; }; return n; } }");
    check_edit_is_seen("class A { «int n; String n;|String n; int n;» int f() { return n; } }");
}

TEST_CASE("a method is rechecked when it depends on what it does not spell") {
    check_edit_is_seen("class A { static final int J = «0|1»; static final int K = J; int f() { return 1 / K; } }");
    check_edit_is_seen(R"(interface F { void take(«int|String» n); }
        class A { F f() { return n -> { int m = n; System.exit(m); }; } })");
    check_edit_is_seen("class B «extends C|» {} class C {} class A { C f(B b) { return b; } }");
    check_edit_is_seen("class A { «|int total;» int f() { return totl; } }");
    check_edit_is_seen("class A { final int n; «|{ n = 1; }» A() { System.exit(n); } }");
}

TEST_CASE("what a broken declaration hid is reported once it is mended") {
    check_edit_is_seen("class A {\n    int g(«|) {}»\n    int f() {\n        return missing;\n    }\n}\n");
    check_edit_is_seen("class A {\n    int g(«|) {}»\n    void f() {\n        missing();\n    }\n}\n");
    check_edit_is_seen("class A {\n    int g(«|) {}»\n    void f(A a) {\n        a.missing++;\n    }\n}\n");
}

TEST_CASE("what a broken declaration may explain is withdrawn") {
    check_edit_is_seen("class A {\n    int g(«) {}|»\n    int f() {\n        return missing;\n    }\n}\n");
    check_edit_is_seen(R"(class A {
    int g(«) {}|»
    String name(Object of) { return ""; }
    int f() {
        return name("a");
    }
})");
}

TEST_CASE("methods of one text in two classes keep their own findings") {
    Workspace workspace({}, test_library());
    const std::string classes = R"(class A { static final int K = 0; int f() { return 1 / K; } }
                                   class B { static final int K = 1; int f() { return 1 / K; } })";
    auto before = with_open_file(workspace, classes + " class C { }")->findings(FileId(0));
    CHECK(before.size() == 1);
    CHECK(with_open_file(workspace, classes + " class C { int n; }")->findings(FileId(0)) == before);
}

}  // namespace
}  // namespace flowlens::testing
