#include <doctest/doctest.h>

#include "tests/lsp/test_editor.h"
#include "tests/support/test_workspace.h"

namespace flowlens::testing {
namespace {

/// An editor at points-to, in which `pet.legs()` runs the method on line 1 for a cat and that on line 2 for a hen.
struct PetEditor {
    PetEditor() {
        editor.start(folder.path(), R"({"initializationOptions": {"precision": "points-to"}})");
        editor.open(file, R"(interface Pet { int legs(); }
            class Cat implements Pet { public int legs() { return 4; } }
            class Hen implements Pet { public int legs() { return 2; } }
            class Pets { public static void main(String[] args) { Pet pet = new Cat(); int n = pet.legs( ); } })");
    }

    int ask_for_callees() { return editor.ask("textDocument/implementation", editor.at(file, "legs( )")); }
    int only_line(int request) {
        TestEditor::Json callees = editor.response(request).at("result");
        REQUIRE(callees.size() == 1);
        return callees[0]["range"]["start"]["line"];
    }
    std::string state() {
        editor.settle();
        auto sent = editor.take("flowlens/status");
        REQUIRE(!sent.empty());
        return sent.back().at("state");
    }

    const std::string file = "Pets.java";
    TemporaryFolder folder;
    TestEditor editor;
};

TEST_CASE_FIXTURE(PetEditor, "diagnostics do not wait for the solver") {
    editor.hold(Lane::Solver);
    CHECK(state() == "solving");
    CHECK(editor.pushed_rules(file) == "unused-variable");
    editor.release(Lane::Solver);
    CHECK(state() == "ready");
}

TEST_CASE_FIXTURE(PetEditor, "a solution is never used after an edit") {
    CHECK(state() == "ready");
    CHECK(only_line(ask_for_callees()) == 1);
    editor.hold(Lane::Solver);
    editor.replace(file, "new Cat", "new Hen");
    CHECK(only_line(ask_for_callees()) == 2);
}

TEST_CASE_FIXTURE(PetEditor, "a local class keeps its callees when an edit is undone before it is solved") {
    editor.replace(file, "Pet pet = new Cat();", "class Fox { int legs() { return 4; } } Fox pet = new Fox();");
    CHECK(state() == "ready");
    editor.hold(Lane::Solver);
    editor.replace(file, "int n", "int m");
    editor.settle();
    editor.replace(file, "int m", "int n");
    CHECK(only_line(ask_for_callees()) == 3);
}

TEST_CASE_FIXTURE(PetEditor, "a cancelled request leaves the next one its answer") {
    editor.hold(Lane::Solver);
    editor.hold(Lane::Requests);
    int cancelled = ask_for_callees();
    editor.settle();
    editor.notify("$/cancelRequest", {{"id", cancelled}});
    editor.release(Lane::Requests);
    CHECK(editor.response(cancelled).contains("error"));
    CHECK(only_line(ask_for_callees()) == 1);
}

}  // namespace
}  // namespace flowlens::testing
