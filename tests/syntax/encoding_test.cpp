// Files in Latin-1, GBK or Shift-JIS, which are read as UTF-8.

#include <doctest/doctest.h>

#include <string>

#include "analysis/rules/rule_table.h"
#include "analysis/syntax/body_facts.h"
#include "tests/support/findings.h"
#include "tests/syntax/parsing.h"

namespace flowlens::testing {
namespace {

/// The text of a file in which each `§` is a byte that is not UTF-8.
std::string with_undecoded_bytes(std::string text) {
    for (size_t at = text.find("§"); at != text.npos; at = text.find("§")) text.replace(at, sizeof("§") - 1, "\xE4");
    return std::string(SourceText::decode(text).text());
}

/// The messages of all findings under the default settings, for a class with these members.
std::string messages_for_members(const std::string& members) {
    std::string messages;
    for (const Finding& finding : findings_in(with_undecoded_bytes("class Test { " + members + " }"), default_rules()))
        messages += finding.message + "\n";
    return messages;
}

std::string encoding_errors(std::string_view statements) {
    return listed_problems(*parsed_java(with_undecoded_bytes(among_statements(statements))));
}

TEST_CASE("a literal with undecoded bytes has no known value") {
    CHECK(messages_for_members("int f() { int span = '§' - '§'; return 48 / span; }") == "");
    CHECK(messages_for_members("static final char A = '§', U = '§'; int f() { return 48 / (U - A); }") == "");
    CHECK(messages_for_members("int f() { char c = '§'; return c == '§' ? 1 : 2; }") == "");
    CHECK(messages_for_members(R"(int f() { String s = "§"; switch (s) { case "§": return 1; } return 2; })") == "");
    CHECK(messages_for_members("int f() { int n = \"\"\"\n§\"\"\" == \"§\" ? 0 : 1; return 1 / n; }") == "");
    CHECK(messages_for_members("int f() { int span = 'a' - 'a'; g(\"§\"); return 48 / span; } void g(String s) {}")
              .starts_with("division by zero"));
}

TEST_CASE("a literal with undecoded bytes may stand wherever a constant must") {
    CHECK(messages_for_members("byte b = '§' - '§'; short s = '§'; Character c = '§' + 1;") == "");
    CHECK(messages_for_members("static final int N = '§' - 200; byte f() { return N; }") == "");
    CHECK(messages_for_members("byte f() { final int n = '§' - 200; return n; }") == "");
    CHECK(messages_for_members("char f(boolean b) { return b ? '§' + 1 : 'a'; }") == "");
    CHECK(messages_for_members("int f(char c) { switch (c) { case '§': return 1; case '§': return 2; } return 3; }") ==
          "");
    CHECK(messages_for_members("int f() { int x; if ('§' != '§') x = 1; return x; }") == "");
    CHECK(messages_for_members("int f(int p) { int x; while ('§' > 'a') { x = p; break; } return x; }") == "");
    CHECK(messages_for_members("int n = \"§\";") != "");
}

/// Whether the first literal of the first member is taken for undecoded.
bool is_undecoded_in(const ParsedFile& file) {
    const Tree& tree = file.members.front().body->tree;
    for (NodeId node : tree.ids()) {
        if (tree.is(node, Kind::Literal)) return syntax::is_undecoded_literal(tree, node);
    }
    FAIL("there is no literal");
    return false;
}

TEST_CASE("U+FFFD is a constant where it is written as an escape, or the file is known to be UTF-8") {
    CHECK(
        messages_for_members(R"(/* § */ int f() { return 1 / ('\uFFFD' - 0xFFFD); })").starts_with("division by zero"));

    std::string text = "class A { static final char C = '\uFFFD'; }";
    auto from_disk = [](const std::string& bytes) { return std::make_shared<SourceText>(SourceText::decode(bytes)); };
    IncrementalParser parser(parsed_names());
    auto real = parser.parse(from_disk(text));
    auto from_editor = parser.parse(source_text(text));
    CHECK_FALSE(is_undecoded_in(*real));
    CHECK(is_undecoded_in(*from_editor));
    CHECK(is_undecoded_in(*parser.parse(from_disk("class A { static final char C = '\xE4'; }"))));
    // Caches are keyed by these hashes.
    CHECK(real->outline->hash != from_editor->outline->hash);
    CHECK(real->members.front().body->text_hash != from_editor->members.front().body->text_hash);
}

TEST_CASE("a syntax error that undecoded bytes cause is the only one, and names the encoding") {
    for (const char* statements : {
             R"(f("§\");)",
             R"(f("§é\");)",
             "if (s.equals(\"§\\\")) {\n    }",
             R"(f("§\", "b");)",
             R"(f("§\", "§\");)",
             R"(f("§\§");)",
             R"(f("§\user");)",
             R"(c = '§\';)",
             "c = '§§';",
             "c = '§@';",
             "s = \"\"\"\n §\\\"\"\";",
             "s = \"\"\"\n §\\\"\"\";\n t = \"\"\"\n b\"\"\";",
             "s = \"\"\"\n §\\x\"\"\";",
             R"(// §\user)",
         }) {
        std::string errors = encoding_errors(statements);
        CAPTURE(errors);
        CHECK(errors.ends_with("save the file as UTF-8"));
        CHECK(errors.find("«") == errors.rfind("«"));
    }
}

TEST_CASE("an escape after a Latin-1 letter is still an escape") {
    CHECK(encoding_errors(R"(f("\"§\" and \"§\"\n", '"'); // §")") == "");
    CHECK(encoding_errors(R"(f("§\"", /* §' */ "§\\");)") == "");
    CHECK(encoding_errors("s = \"\"\"\n §\\\"\"\" §\\\n b\"\"\";") == "");
    CHECK(encoding_errors(R"(f("§\n);)").ends_with("to close this string"));
    CHECK(encoding_errors(R"(f("§ \q");)").find("expected an escape") != std::string::npos);
}

}  // namespace
}  // namespace flowlens::testing
