#include <doctest/doctest.h>
#include <fmt/format.h>

#include <random>

#include "tests/lsp/test_editor.h"
#include "tests/support/test_workspace.h"

namespace flowlens::testing {
namespace {

TEST_SUITE("concurrency") {
    TEST_CASE("requests that race with edits, saves and cancellations each see the state that they were sent in") {
        constexpr int steps = 120;
        const char* options = "{}";
        SUBCASE("cha") {}
        SUBCASE("points-to") { options = R"({"initializationOptions": {"precision": "points-to"}})"; }
        TemporaryFolder folder;
        for (int index = 0; index < 20; ++index) {
            folder.write(fmt::format("S{}.java", index),
                         fmt::format("class S{} extends Shape {{ void draw() {{}} }}", index));
        }
        TestEditor editor(TestEditor::Threads::Real);
        editor.start(folder.path(), options);
        editor.open("Shape.java", "class Shape { void draw() {} static int size() { return 0; } }");
        editor.open("Main.java", R"(class Main { public static void main(String[] args) {
            int n = Shape.size(); Shape shape = new S1(); shape.draw(); System.out.println(n); } })");

        std::mt19937 dice(1);
        std::vector<int> hovers;
        std::vector<int> others;
        for (int step = 0; step < steps; ++step) {
            editor.replace("Shape.java", fmt::format("return {};", step), fmt::format("return {};", step + 1));
            hovers.push_back(editor.ask("textDocument/hover", editor.at("Main.java", "n);")));
            others.push_back(editor.ask("textDocument/implementation", editor.at("Main.java", "draw")));
            others.push_back(editor.ask("textDocument/diagnostic", editor.document("Main.java")));
            switch (dice() % 6) {
                case 0: editor.replace("Shape.java", "void draw", fmt::format("int field{}; void draw", step)); break;
                case 1: folder.write("Extra.java", fmt::format("class Extra{} extends Shape {{}}", step)); break;
                case 2: editor.notify("$/cancelRequest", {{"id", others[dice() % others.size()]}}); break;
                case 3: editor.response(hovers.back()); break;
                default: editor.settle();
            }
        }
        for (int step = 0; step < steps; ++step) {
            std::string hover = editor.response(hovers[step]).dump();
            CHECK_MESSAGE(hover.find(fmt::format("int n = {}\\n", step + 1)) != std::string::npos, hover);
        }
        for (int id : others) {
            nlohmann::json response = editor.response(id);
            CHECK((response.contains("result") || response["error"]["code"] == -32800));
        }
        editor.replace("Main.java", "int n", "int idle; int n");
        CHECK(editor.pushed_rules("Main.java") == "unused-variable");
    }
}

}  // namespace
}  // namespace flowlens::testing
