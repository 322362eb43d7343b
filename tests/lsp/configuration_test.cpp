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

TEST_CASE("a change to a file of models applies without a restart, and a wrong entry is named by its line") {
    TemporaryFolder folder;
    folder.write("flowlens.json", R"({"models": [".config/team.toml"]})");
    auto write_model = [&](const std::string& clause) {
        folder.write(".config/team.toml", "version = 1\n[\"acme.Text\"]\nclean = \"" + clause + "\"\n");
    };
    write_model("pure");
    TestEditor editor;
    editor.start(folder.path());
    editor.open("A.java", "import acme.Text; class A { void m(String s) { Text.clean(s); } }");
    auto count = [&] { return editor.request("textDocument/diagnostic", editor.document("A.java"))["items"].size(); };
    CHECK(count() == 1);
    write_model("checks");
    CHECK(count() == 0);
    write_model("pure; ");
    CHECK(count() == 1);
    CHECK(editor.take("window/showMessage").empty());
    write_model("puer");
    CHECK(count() == 0);
    auto messages = editor.take("window/showMessage");
    REQUIRE(messages.size() == 1);
    CHECK(messages[0].dump().find("team.toml:3: unknown clause `puer`") != std::string::npos);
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
    TemporaryFolder folder;
    TestEditor editor;
    editor.start(folder.path());
    editor.open("A.java",
                std::string(dead_store_sample) + "class B { void g() { int idle; String s = null; s.notify(); } }");
    auto use = editor.at("A.java", "x;");
    CHECK(editor.pushed_rules("A.java") == "dead-store unused-variable null-dereference");
    CHECK_FALSE(editor.request("textDocument/definition", use).empty());
    push_settings(editor, R"({"flowlens": {"companion": "on"}})");
    CHECK(editor.pushed_rules("A.java") == "dead-store null-dereference");
    CHECK(editor.request("textDocument/definition", use).is_null());
    CHECK(editor.take("flowlens/status").back()["companion"] == true);
}

TEST_CASE("a companion reports everything in the files that the other server does not check") {
    constexpr const char* unused = "class B { void g() { int idle; } }";
    TemporaryFolder folder;
    TestEditor editor;
    editor.start(folder.path("project"), R"({"initializationOptions": {"companion": "on"}})");
    for (const std::string& loose : {std::string("untitled:1"), folder.path("project2/B.java")}) {
        editor.open(loose, unused);
        CHECK(editor.pushed_rules(loose) == "unused-variable");
    }
    editor.open("B.java", unused);
    CHECK(editor.pushed_rules("B.java").empty());
    editor.notify("workspace/didChangeConfiguration",
                  {{"settings", {{"outsideCompanion", nlohmann::json::array({editor.uri("B.java")})}}}});
    CHECK(editor.pushed_rules("B.java") == "unused-variable");
    push_settings(editor, "{}");
    CHECK(editor.pushed_rules("B.java").empty());
    CHECK(editor.take("window/showMessage").empty());
}

TEST_CASE("while flowlens.json is broken, the last good settings stay") {
    TemporaryFolder folder;
    folder.write("flowlens.json", R"({"rules": {"dead-store": "off"}})");
    TestEditor editor;
    editor.start(folder.path());
    editor.open("A.java", dead_store_sample);
    CHECK(editor.pushed_rules("A.java").empty());
    for (const char* broken : {R"({"rules": )", R"({"exclude": "gen"})"}) {
        folder.write("flowlens.json", broken);
        CHECK(editor.pushed_rules("A.java").empty());
        auto messages = editor.take("window/showMessage");
        REQUIRE(messages.size() == 1);
        CHECK(messages[0].dump().find("last good settings") != std::string::npos);
    }
    folder.write("flowlens.json", "{}");
    CHECK(editor.pushed_rules("A.java") == "dead-store");
}

TEST_CASE("rules and exclude hold in their own folder alone") {
    TemporaryFolder folder;
    folder.write("a/flowlens.json", R"({"rules": {"dead-store": "off"}, "exclude": ["gen"]})");
    folder.write("a/own/flowlens.json", "{}");
    TestEditor editor;
    editor.start(folder.path("a"));
    for (const char* name : {"ab", "a/own", "a/plain"}) {
        folder.write(std::string(name) + "/gen/Made.java", "");
        nlohmann::json added = {{{"uri", editor.uri(folder.path(name))}, {"name", name}}};
        editor.notify("workspace/didChangeWorkspaceFolders", {{"event", {{"added", added}}}});
    }
    folder.write("a/gen/Made.java", "");
    CHECK(editor.take("flowlens/status").back()["files"] == 2);
    auto rules_in = [&](const std::string& name) {
        editor.open(folder.path(name + "/A.java"), dead_store_sample);
        return editor.pushed_rules(folder.path(name + "/A.java"));
    };
    CHECK(rules_in("a").empty());
    CHECK(rules_in("a/plain").empty());
    CHECK(rules_in("a/own") == "dead-store");
    CHECK(rules_in("ab") == "dead-store");
}

}  // namespace
}  // namespace flowlens::testing
