#include "analysis/syntax/convert/known_pieces.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "analysis/syntax/convert/concrete_tree.h"
#include "tests/syntax/mutants.h"

namespace flowlens::testing {
namespace {

using syntax::ConcreteTree;

std::vector<syntax::Token> tokens_of_text(const std::string& text) {
    return syntax::lex(text, {0, static_cast<uint32_t>(text.size())}).tokens;
}

bool have_same_parts(const ConcreteTree& one, const syntax::Cst& left, const ConcreteTree& other,
                     const syntax::Cst& right) {
    return std::ranges::equal(one.parts(left), other.parts(right), [&](const syntax::Cst& a, const syntax::Cst& b) {
        return a.symbol == b.symbol && a.range == b.range && a.is_named == b.is_named &&
               have_same_parts(one, a, other, b);
    });
}

constexpr const char* file_with_pieces =
    "import a.b.C; class D { int e; D() {} List<List<F>> g(int h) { i = j; k(); if (l) m(); else { return n; } "
    "switch (o) { case 1: p++; } int[] q = {}; while (u < v && w((X<Y<Z>>) x)) do {} while (y >> x > z); } enum R { S; "
    "void t(); } }";

TEST_CASE("the pieces of a file are its imports, headers, short members, simple statements and conditions") {
    std::string text = file_with_pieces;
    std::vector<syntax::Token> tokens = tokens_of_text(text);
    std::vector<std::string> found;
    for (const syntax::Piece& piece : syntax::find_pieces(tokens)) {
        uint32_t begin = tokens[piece.begin].range.begin;
        found.push_back(text.substr(begin, tokens[piece.end - 1].range.end - begin));
    }
    CHECK(found == std::vector<std::string>{"import a.b.C;", "int e;", "D() {}", "List<List<F>> g(int h)", "i = j;",
                                            "k();", "return n;", "p++;", "u < v && w((X<Y<Z>>) x)", "y >> x > z",
                                            "void t();"});
}

TEST_CASE("tree-sitter is not given a shape again, whatever its names and values") {
    syntax::KnownShapes shapes;
    ConcreteTree first(&shapes);
    REQUIRE(first.parse(tokens_of_text("class A { int b; void c() { d = 1; if (b > d) {} } }"),
                        ConcreteTree::Errors::Unlikely));
    auto refuse = [](const std::string&) -> const TSTree* { return nullptr; };
    syntax::KnownPieces pieces;
    syntax::SpelledTokens rest;
    REQUIRE(pieces.take_from(tokens_of_text("class E { int f; void g() { h = 2; i = 3; while (h > i) {} } }"), shapes,
                             refuse, rest));
    CHECK(rest.size() == tokens_of_text("class E { { ; while (a) {} } }").size());
}

TEST_CASE("known pieces give the tree and the verdict that parsing every token does") {
    int accepted = 0;
    syntax::KnownShapes shapes;
    for (const std::string& text : mutants_of(file_with_pieces)) {
        std::vector<syntax::Token> tokens = tokens_of_text(text);
        ConcreteTree in_pieces(&shapes);
        ConcreteTree whole;
        bool is_java = whole.parse(tokens, ConcreteTree::Errors::Likely);
        REQUIRE_MESSAGE(in_pieces.parse(tokens, ConcreteTree::Errors::Unlikely) == is_java, text);
        if (!is_java) continue;
        ++accepted;
        CHECK_MESSAGE(have_same_parts(whole, whole.root(), in_pieces, in_pieces.root()), text);
    }
    CHECK(accepted > 200);
}

}  // namespace
}  // namespace flowlens::testing
