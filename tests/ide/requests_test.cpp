#include <doctest/doctest.h>

#include "tests/lsp/test_editor.h"

// The JSON of the requests that docs/protocol.md defines.
namespace flowlens::testing {
namespace {

using Json = nlohmann::json;

constexpr const char* shapes_uri = "untitled:shapes";

void open_shapes(TestEditor& editor, const char* options = "{}") {
    editor.start("", options);
    editor.open(shapes_uri, R"(interface Shape { int sides(); }
class Line implements Shape { public int sides() { return 1; } }
class Square implements Shape { public int sides() { return 4; } }
class Main {
    static void main(String[] args) {
        Shape shape = new Square();
        int count = 2 * 3;
        if (args.length > 0) count = shape.sides();
        System.out.println(count);
    }
})");
}

Json graph_params(const TestEditor& editor, const char* options) {
    Json params = editor.at(shapes_uri, "shape.sides");
    params.update(Json::parse(options));
    return params;
}

std::vector<Json> having(const Json& list, const char* key, const Json& value) {
    std::vector<Json> found;
    for (const Json& item : list) {
        if (item.value(key, Json()) == value) found.push_back(item);
    }
    return found;
}

TEST_CASE("flowlens/callees puts first what points-to keeps") {
    TestEditor editor;
    open_shapes(editor);
    Json answer = editor.request("flowlens/callees", editor.at(shapes_uri, "shape.sides"));
    CHECK(answer["kind"] == "interface");
    CHECK(answer["declared"]["signature"] == "Shape.sides()");
    CHECK(answer["precision"] == "points-to");
    REQUIRE(answer["callees"].size() == 2);
    CHECK(answer["callees"][0]["label"] == "int Square.sides()");
    CHECK(answer["callees"][0]["kept"] == true);
    CHECK(answer["callees"][1]["kept"] == false);
    CHECK(editor.request("flowlens/callees", editor.at(shapes_uri, "int count")).is_null());
}

TEST_CASE("flowlens/graph gives a CFG with its facts, its rounds and the block at the cursor") {
    TestEditor editor;
    open_shapes(editor);
    Json graph = editor.request("flowlens/graph",
                                graph_params(editor, R"({"kind": "cfg", "analysis": "values", "rounds": true})"));
    auto focused = having(graph["nodes"], "focus", true);
    REQUIRE(focused.size() == 1);
    CHECK(focused[0]["location"]["range"]["start"]["line"] == 7);
    CHECK(focused[0]["in"].dump().find("count=6") != std::string::npos);
    CHECK(having(graph["edges"], "kind", "true").size() == 1);
    REQUIRE(graph["rounds"].size() > 1);
    CHECK(having(graph["rounds"].back(), "changed", true).empty());
}

TEST_CASE("flowlens/graph shows ranges and nullness, and the edges that they rule out") {
    TestEditor editor;
    editor.start("", "{}");
    editor.open(shapes_uri, R"(class Main {
    int digit(int n, String s) {
        if (n < 0 || n > 9 || s == null) return 0;
        if (n > 20) return 1;
        return n + s.length();
    }
})");
    Json params = editor.at(shapes_uri, "n + s");
    params.update({{"kind", "cfg"}, {"analysis", "ranges"}});
    Json graph = editor.request("flowlens/graph", params);
    auto focused = having(graph["nodes"], "focus", true);
    REQUIRE(focused.size() == 1);
    CHECK(focused[0]["in"].dump().find("n: 0 to 9") != std::string::npos);
    CHECK(focused[0]["in"].dump().find("s: never null") != std::string::npos);
    CHECK(having(having(graph["edges"], "kind", "true"), "dead", true).size() == 1);
}

TEST_CASE("the precision decides the callees, the hints and the graphs") {
    for (auto [options, callees] : {std::pair{"{}", 2U}, {R"({"initializationOptions": {"precision": "rta"}})", 1U}}) {
        TestEditor editor;
        open_shapes(editor, options);
        Json call = editor.at(shapes_uri, "sides();\n");
        CHECK(editor.request("textDocument/implementation", call).size() == callees);

        Json main = editor.request("textDocument/prepareCallHierarchy", editor.at(shapes_uri, "main(")).at(0);
        // The constructor of Square is one more.
        CHECK(editor.request("callHierarchy/outgoingCalls", {{"item", main}}).size() == callees + 1);

        Json icfg = editor.request("flowlens/graph", graph_params(editor, R"({"kind": "icfg"})"));
        CHECK(having(icfg["edges"], "kind", "return").size() == callees);
        CHECK(icfg["groups"].size() == callees + 1);

        call["range"] = {{"start", call["position"]}, {"end", {{"line", 8}, {"character", 0}}}};
        Json hints = editor.request("textDocument/inlayHint", call);
        CHECK(hints.at(0)["label"] == (callees == 1 ? "count: 4" : "2 callees"));
    }
}

TEST_CASE("flowlens/graph names the words that it takes") {
    TestEditor editor;
    open_shapes(editor);
    Json response = editor.response(editor.ask("flowlens/graph", graph_params(editor, R"({"kind": "ast"})")));
    CHECK(response["error"]["code"] == -32602);
    CHECK(response["error"]["message"].get<std::string>().find("one of cfg, ir") != std::string::npos);
}

TEST_CASE("a companion leaves navigation to the other server, but for the callees") {
    TestEditor editor;
    open_shapes(editor, R"({"initializationOptions": {"companion": "on"}})");
    Json call = editor.at(shapes_uri, "sides();\n");
    for (std::string method : {"definition", "references", "documentHighlight", "documentSymbol"})
        CHECK(editor.request("textDocument/" + method, call).is_null());
    CHECK(editor.request("workspace/symbol", {{"query", "Shape"}}).is_null());
    CHECK(editor.request("textDocument/implementation", call).size() == 2);
    CHECK(editor.request("textDocument/hover", call).dump().find("2 callees") != std::string::npos);
}

}  // namespace
}  // namespace flowlens::testing
