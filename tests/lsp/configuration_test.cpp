#include <doctest/doctest.h>

#include <filesystem>

#include "tests/lsp/samples.h"
#include "tests/lsp/test_editor.h"
#include "tests/support/test_workspace.h"

namespace flowlens::testing {
namespace {

constexpr const char* askable_client = R"({"capabilities": {"workspace": {"configuration": true}},
    "initializationOptions": {"flowlens": {"rules": {"dead-store": "error"}}}})";

void push_settings(TestEditor& editor, const char* settings) {
    editor.notify("workspace/didChangeConfiguration", {{"settings", nlohmann::json::parse(settings)}});
}

TEST_CASE("later layers of settings win, and each applies without a restart") {
    TemporaryFolder folder;
    TestEditor editor;
    editor.start(folder.path(), askable_client);
    editor.open("A.java", dead_store_sample);
    auto severity = [&] {
        auto pulled = editor.request("textDocument/diagnostic", editor.document("A.java"))["items"];
        CHECK(editor.pushed("A.java") == pulled);
        return pulled.at(0)["severity"];
    };
    CHECK(severity() == 1);
    editor.configuration = nlohmann::json::parse(R"({"rules": {"dead-store": "info"}, "trace": {"server": "off"}})");
    push_settings(editor, "null");
    CHECK(severity() == 3);
    folder.write("flowlens.json", R"({"rules": {"dead-store": "hint"}})");
    CHECK(severity() == 4);
    std::filesystem::remove(folder.path("flowlens.json"));
    CHECK(severity() == 3);
    CHECK(editor.take("window/showMessage").empty());
}

TEST_CASE("an editor that never sends its configuration is not waited for without end") {
    TestEditor editor;
    editor.configuration.reset();
    editor.start("", askable_client);
    editor.open("untitled:1", dead_store_sample);
    int pull = editor.ask("textDocument/diagnostic", editor.document("untitled:1"));
    CHECK(editor.pushed_rules("untitled:1") == "dead-store");
    CHECK_FALSE(editor.is_answered(pull));
    editor.fire_timers();
    CHECK(editor.response(pull)["result"]["items"].size() == 1);
}

TEST_CASE("a wrong setting is named once, and the server goes on") {
    TemporaryFolder folder;
    folder.write("flowlens.json", "{");
    TestEditor editor;
    editor.start(folder.path(), R"({"initializationOptions": {"precision": "best"}})");
    auto messages = editor.take("window/showMessage");
    REQUIRE(messages.size() == 2);
    CHECK(messages[0].dump().find("points-to") != std::string::npos);
    CHECK(messages[1].dump().find("flowlens.json") != std::string::npos);
    push_settings(editor, "{}");
    CHECK(editor.take("window/showMessage").empty());
    editor.open("A.java", dead_store_sample);
    CHECK(editor.pushed_rules("A.java") == "dead-store");
}

TEST_CASE("exclude and classpath apply at once") {
    TemporaryFolder folder;
    folder.write("generated/Limits.java", constant_limits_sample);
    TestEditor editor;
    editor.start(folder.path());
    editor.open("User.java", limits_user_sample);
    CHECK(editor.pulled_rules("User.java") == "constant-condition");
    push_settings(editor, R"({"exclude": ["generated"], "classpath": ["missing.jar"]})");
    CHECK(editor.pulled_rules("User.java").empty());
    CHECK(editor.take("window/showMessage").at(0).dump().find(folder.path("missing.jar")) != std::string::npos);
    folder.write("missing.jar", "here now, but no archive");
    CHECK(editor.take("window/showMessage").size() == 1);
}

TEST_CASE("a message makes no link of what a workspace wrote") {
    TemporaryFolder folder;
    folder.write("flowlens.json", R"-({"world": "[here](command:quit)"})-");
    TestEditor editor;
    editor.start(folder.path());
    CHECK(editor.take("window/showMessage").at(0).dump().find("[here] (command:quit)") != std::string::npos);
}

TEST_CASE("a companion does not wait for the index to say that it has no answer") {
    TestEditor editor;
    editor.hold(Lane::Disk);
    editor.start("", R"({"initializationOptions": {"companion": "on"}})");
    editor.open("untitled:1", dead_store_sample);
    CHECK(editor.request("textDocument/definition", editor.at("untitled:1", "x;")).is_null());
}

TEST_CASE("a companion leaves to the other server what that reports too") {
    TestEditor editor;
    editor.start("");
    editor.open("untitled:1", std::string(dead_store_sample) + "class B { void g() { int idle; } }");
    auto use = editor.at("untitled:1", "x;");
    CHECK(editor.pushed_rules("untitled:1") == "dead-store unused-variable");
    CHECK_FALSE(editor.request("textDocument/definition", use).empty());
    push_settings(editor, R"({"flowlens": {"companion": "on"}})");
    CHECK(editor.pushed_rules("untitled:1") == "dead-store");
    CHECK(editor.request("textDocument/definition", use).is_null());
    CHECK(editor.take("flowlens/status").back()["companion"] == true);
}

}  // namespace
}  // namespace flowlens::testing
