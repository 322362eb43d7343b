#include <doctest/doctest.h>

#include <algorithm>

#include "tests/lsp/test_editor.h"
#include "tests/support/test_workspace.h"

namespace flowlens::testing {
namespace {

TEST_CASE("each analysis that the server announces puts facts on the graph") {
    TemporaryFolder folder;
    TestEditor editor;
    TestEditor::Json analyses = editor.start(folder.path()).at("experimental").at("flowlensAnalyses");
    CHECK(std::ranges::count(analyses, TestEditor::Json{{"name", "live"}, {"title", "Live variables"}}) == 1);
    editor.open("A.java", "class A { int f(int p) { return p + 1; } }");
    TestEditor::Json params = editor.at("A.java", "return");
    params["kind"] = "cfg";
    for (const TestEditor::Json& analysis : analyses) {
        params["analysis"] = analysis.at("name");
        CHECK(editor.request("flowlens/graph", params).at("nodes").at(1).contains("in"));
    }
    params["analysis"] = "ssa";
    CHECK(editor.response(editor.ask("flowlens/graph", params)).contains("error"));
}

TEST_CASE("a jump to the only known callee says when other code may run") {
    TemporaryFolder folder;
    TestEditor editor;
    editor.start(folder.path());
    editor.open("A.java", R"(
        class Job implements Runnable { public void run() {} }
        class One implements AutoCloseable { public void close() {} }
        class Two implements AutoCloseable { public void close() {} }
        public class A {
            public void f(Runnable task, AutoCloseable file) throws Exception { task.run( ); file.close( ); own( ); }
            private void own() {}
        })");
    editor.settle();
    editor.take("window/showMessage");
    auto places_at = [&](const std::string& needle) {
        return editor.request("textDocument/implementation", editor.at("A.java", needle)).size();
    };

    CHECK(places_at("run( )") == 1);
    std::vector<TestEditor::Json> messages = editor.take("window/showMessage");
    REQUIRE(messages.size() == 1);
    CHECK(messages[0]["message"] ==
          "flowlens: This is the call's only known callee, but the list is incomplete. A library's code may run.");

    // The list is complete, the editor asks anyway, or it is no call.
    CHECK(places_at("own( )") == 1);
    CHECK(places_at("close( )") == 2);
    CHECK(places_at("Runnable task") == 1);
    CHECK(editor.take("window/showMessage").empty());
}

}  // namespace
}  // namespace flowlens::testing
