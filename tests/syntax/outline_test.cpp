#include <doctest/doctest.h>

#include "tests/syntax/parsing.h"

namespace flowlens::testing {
namespace {

uint64_t outline_hash(std::string_view members) { return parsed_java(among_members(members))->outline->hash; }

TEST_CASE("an Outline changes with declarations and constants, and with nothing else") {
    CHECK(outline_hash("int f(int a) { return 1; }") == outline_hash("/** F. */ int\nf( int a ) { g(); }"));
    CHECK(outline_hash("int f(int a) {}") != outline_hash("int f(long a) {}"));
    CHECK(outline_hash("final int x = 1;") != outline_hash("final int x = 2;"));
    CHECK(outline_hash("final int x = f(1);") == outline_hash("final int x = f(2);"));
    CHECK(outline_hash("int x = 1;") == outline_hash("int x = 2;"));
    CHECK(outline_hash("void f() { g( }") == outline_hash("void f() {}"));
}

TEST_CASE("only an error outside the bodies makes an Outline incomplete") {
    CHECK_FALSE(parsed_java(among_statements("g("))->outline->incomplete);
    CHECK(parsed_java(among_members("void f(int"))->outline->incomplete);
}

TEST_CASE("each member with code has a Body, whose offsets are its own") {
    auto file = parsed_java("enum E { X(1); int a; int b = 2; native void n(); static {} class I { I() {} } }");
    std::vector<std::string_view> texts;
    for (const Member& member : file->members) {
        texts.push_back(file->text->slice(member.range));
        CHECK(member.body->tree[member.body->tree.root()].range == TextRange{0, member.range.size()});
    }
    CHECK(texts == std::vector<std::string_view>{"X(1)", "int b = 2;", "static {}", "I() {}"});
    CHECK(file->outline->tree[file->members.back().owner].name == "I");
}

TEST_CASE("an empty file has a complete Outline") {
    auto file = parsed_java("");
    CHECK(file->outline->tree.size() == 1);
    CHECK_FALSE(file->outline->incomplete);
}

TEST_CASE("operators of one precedence make one chain") {
    auto file = parsed_java("int x = a - b * c + d;");
    const Tree& tree = file->members.back().body->tree;
    NodeId sum = tree.child(tree.child(tree.as<ast::Variables>(tree.root()).declarators));
    std::span<const NodeId> items = tree.children(sum);
    REQUIRE(items.size() == 3);
    CHECK(tree[items[1]].op == Operator::Subtract);
    CHECK(tree.is(tree.child(items[1]), Kind::Chain));
    CHECK(tree[items[2]].op == Operator::Add);
}

TEST_CASE("a Body's index lists the names that it calls") {
    auto file = parsed_java("void f() { g(); \\u0067(); new p.B<C>() { void h() {} }; use(D::new); }");
    const BodyIndex& index = file->members.back().body->index;
    auto name = [](std::string_view text) { return parsed_names().intern(text); };
    CHECK(index.called == std::vector{name("g"), name("B"), name("use")});
    CHECK(index.referenced == std::vector{name("D")});
    CHECK(index.declared == std::vector{name("h")});
    CHECK(index.has_anonymous_class);
}

TEST_CASE("an ignore comment names its rules") {
    auto file = parsed_java(among_statements("f(\"// flowlens-ignore a\"); // flowlens-ignore b, c -- why"));
    REQUIRE(file->ignore_comments.size() == 1);
    CHECK(file->ignore_comments[0].rules == std::vector<std::string>{"b", "c"});
}

}  // namespace
}  // namespace flowlens::testing
