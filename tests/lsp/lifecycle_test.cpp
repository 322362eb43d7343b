#include <doctest/doctest.h>

#include "tests/lsp/samples.h"
#include "tests/lsp/test_editor.h"
#include "tests/support/test_workspace.h"

namespace flowlens::testing {
namespace {

int error_code(TestEditor& editor, const std::string& method, const nlohmann::json& params) {
    return editor.response(editor.ask(method, params)).at("error").at("code");
}

TEST_CASE("initialize comes first and once, and nothing comes after shutdown") {
    TestEditor editor;
    CHECK(error_code(editor, "textDocument/hover", {}) == -32002);
    editor.open("untitled:early", dead_store_sample);
    CHECK(error_code(editor, "initialize", 7) == -32602);
    editor.start("");
    CHECK(editor.pulled_rules("untitled:early").empty());
    CHECK(error_code(editor, "initialize", nlohmann::json::object()) == -32600);
    CHECK(editor.request("shutdown", nullptr).is_null());
    CHECK(error_code(editor, "textDocument/hover", {}) == -32600);
    CHECK_FALSE(editor.exit_status);
    editor.notify("exit", nullptr);
    CHECK(editor.exit_status == 0);
}

TEST_CASE("without shutdown, the session ends with status 1") {
    TestEditor editor;
    editor.start("");
    SUBCASE("exit") { editor.notify("exit", nullptr); }
    SUBCASE("the end of input") { editor.session().input_ended(); }
    CHECK(editor.exit_status == 1);
}

TEST_CASE("requests sent before shutdown are answered, or cancelled if they take too long") {
    TestEditor editor;
    editor.start("");
    editor.open("untitled:1", dead_store_sample);
    int hover = editor.ask("textDocument/hover", editor.at("untitled:1", "x;"));
    editor.ask("shutdown", nullptr);
    editor.notify("exit", nullptr);
    CHECK_FALSE(editor.exit_status);
    SUBCASE("in time") { CHECK(editor.response(hover).at("result").is_object()); }
    SUBCASE("too long") {
        editor.fire_timers();
        CHECK(editor.response(hover).at("error").at("code") == -32800);
    }
    CHECK(editor.exit_status == 0);
}

TEST_CASE("what is no message gets the protocol's error, and the server goes on") {
    TestEditor editor;
    editor.start("");
    editor.open("untitled:1", dead_store_sample);
    editor.send_text(R"({"jsonrpc": "2.0", "id":)");
    editor.send_text("[1, 2]");
    editor.send_text(R"({"id": {}, "method": "shutdown"})");
    editor.send_text(R"({"method": 3})");
    editor.send_text(R"({"method": "x", "params":)" + std::string(50'000, '[') + std::string(50'000, ']') + "}");
    editor.session().receive({lsp::Frame::Fault, "too large"});
    CHECK(editor.anonymous_errors == std::vector{-32700, -32600, -32600, -32600, -32600, -32600});

    editor.send_text(R"({"id": 999, "result": null})");
    editor.notify("no/such", {});
    editor.notify("$/cancelRequest", {{"id", "none"}});
    editor.notify("textDocument/didChange", {{"textDocument", 1}});
    CHECK(editor.anonymous_errors.size() == 6);
    CHECK(editor.pulled_rules("untitled:1") == "dead-store");
}

TEST_CASE("a request that is nested too deep is refused under its id") {
    TestEditor editor;
    editor.start("");
    std::string deep = std::string(200, '[') + R"("]")" + std::string(200, ']');
    editor.send_text(R"({"method": "textDocument/hover", "params": )" + deep + R"(, "id": 77})");
    CHECK(editor.response(77)["error"]["code"] == -32600);
    editor.send_text(std::string(200, '['));
    editor.send_text("{\"method\": \"\xE4\xB8");
    editor.send_text(R"({"method": "\ud83)");
    CHECK(editor.anonymous_errors == std::vector{-32700, -32700, -32700});
}

TEST_CASE("half a surrogate pair or a stray byte in a buffer takes one column") {
    TestEditor editor;
    editor.start("");
    auto column_after = [&](const std::string& comment) {
        editor.send_text(R"({"method": "textDocument/didOpen", "params": {"textDocument": {"uri": "untitled:1",
            "languageId": "java", "version": 1, "text": "class A { void f() {\n/*)" +
                         comment + R"(*/int x; } }"}}})");
        auto report = editor.request("textDocument/diagnostic", editor.document("untitled:1"));
        return report["items"].at(0)["range"]["start"]["character"].get<int>() - 8;
    };
    CHECK(column_after(R"(\ud83d\ude00)") == 2);
    CHECK(column_after(R"(\ud83d)") == 1);
    CHECK(column_after(R"(\uDE00\ud83d\ud83d\ude00)") == 4);
    CHECK(column_after(R"(\\\\ud83d)") == 7);
    CHECK(column_after("a\xFF!") == 3);
    CHECK(column_after(std::string(200, '[')) == 200);
}

TEST_CASE("wrong methods and parameters get their own codes") {
    TestEditor editor;
    editor.start("");
    editor.open("untitled:1", dead_store_sample);
    CHECK(error_code(editor, "no/such", {}) == -32601);
    CHECK(error_code(editor, "textDocument/hover", {{"position", "x"}}) == -32602);
    auto params = editor.at("untitled:1", "x;");
    params["position"]["line"] = -1;
    CHECK(error_code(editor, "textDocument/hover", params) == -32602);
    params["position"]["line"] = 1e15;
    CHECK(editor.request("textDocument/hover", params).is_null());
    params["textDocument"]["uri"] = "file:///no/such/File.java";
    CHECK(editor.request("textDocument/hover", params).is_null());
}

TEST_CASE("columns count in the encoding that the client prefers") {
    auto check = [](const std::string& offered, const char* chosen, int column) {
        TestEditor editor;
        std::string extra = R"({"capabilities": {"general": {"positionEncodings": )" + offered + "}}}";
        CHECK(editor.start("", extra.c_str())["positionEncoding"] == chosen);
        editor.open("untitled:1", "class A { void f() {\n/*😀é*/int x; } }");
        nlohmann::json range = editor.pushed("untitled:1").at(0).at("range");
        CHECK(range["start"]["character"] == column);

        auto change = editor.document("untitled:1");
        change["contentChanges"].push_back({{"range", range}, {"text", "renamed"}});
        editor.notify("textDocument/didChange", change);
        auto report = editor.request("textDocument/diagnostic", editor.document("untitled:1"));
        CHECK(report["items"].at(0)["range"]["end"]["character"] == column + 7);
    };
    check("null", "utf-16", 11);
    check(R"(["utf-8", "utf-16"])", "utf-8", 14);
    check(R"(["latin-1", "utf-32", "utf-8"])", "utf-32", 10);
}

TEST_CASE("a change may replace the whole text, and a broken one changes nothing") {
    TestEditor editor;
    editor.start("");
    editor.open("untitled:1", "class A {}");
    auto change = editor.document("untitled:1");
    change["contentChanges"].push_back({{"text", dead_store_sample}});
    editor.notify("textDocument/didChange", change);
    CHECK(editor.pulled_rules("untitled:1") == "dead-store");
    change["contentChanges"] = {{{"text", ""}}, {{"text", "x"}, {"range", "none"}}};
    editor.notify("textDocument/didChange", change);
    CHECK(editor.pulled_rules("untitled:1") == "dead-store");
    CHECK(editor.take("window/logMessage").size() == 1);
}

TEST_CASE("a cancelled request is answered at once, and only once") {
    TestEditor editor;
    editor.start("");
    editor.open("untitled:1", dead_store_sample);
    for (Lane lane : {Lane::Disk, Lane::Edits, Lane::Requests}) {
        editor.hold(lane);
        int id = editor.ask("textDocument/hover", editor.at("untitled:1", "x;"));
        editor.settle();
        REQUIRE_FALSE(editor.is_answered(id));
        editor.notify("$/cancelRequest", {{"id", id}});
        CHECK(editor.response(id)["error"]["code"] == -32800);
        editor.release(lane);
        editor.settle();
    }
}

TEST_CASE("a request that waits for the index is answered from the edits before it, and no later ones") {
    TemporaryFolder folder;
    TestEditor editor;
    editor.hold(Lane::Disk);
    editor.start(folder.path());
    editor.open("A.java", dead_store_sample);
    int first = editor.ask("textDocument/hover", editor.at("A.java", "x;"));
    editor.replace("A.java", "x = 2", "\n\nx = 3");
    int second = editor.ask("textDocument/hover", editor.at("A.java", "x;"));
    editor.replace("A.java", "x = 3", "x = 4");
    editor.settle();
    editor.release(Lane::Disk);
    CHECK(editor.response(first).dump().find("int x = 2") != std::string::npos);
    CHECK(editor.response(second).dump().find("int x = 3") != std::string::npos);
}

}  // namespace
}  // namespace flowlens::testing
