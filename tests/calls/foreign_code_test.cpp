// Kotlin, Groovy, Scala and AspectJ code beside the Java sources may call, override and implement.

#include <doctest/doctest.h>

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "analysis/decls/foreign_file.h"
#include "analysis/syntax/parser.h"
#include "analysis/workspace/workspace.h"
#include "tests/support/typed_source.h"
#include "tests/support/written_program.h"

namespace flowlens::testing {
namespace {

WrittenProgram beside_words(std::vector<std::string> words, std::string java, ProgramOptions options = {}) {
    Settings settings;
    settings.program = options;
    Workspace workspace(std::move(settings), test_library());
    workspace.set_saved("Test.java",
                        parse_file(std::make_shared<const SourceText>(std::move(java)), workspace.names()));
    auto file = std::make_shared<ForeignFile>();
    file->words = std::move(words);
    workspace.set_foreign("Other.kt", std::move(file));
    return WrittenProgram(workspace.snapshot());
}

TEST_CASE("foreign code may override what it names, at every precision and in both worlds") {
    std::string text = R"(
        class Shape { int sides() { return 0; } int corners() { return 0; } }
        class Own { int sides() { return 1; } }
        interface Step { int forward(); }
        class Walk implements Step { public int forward() { return 1; } }
        class Test {
            static void describe(Shape shape, Step step) {
                shape.sides/*named*/();
                new Own().sides/*own*/();
                step.forward/*lambda*/();
                shape.corners/*unnamed*/();
            }
            public static void main(String[] args) { describe(new Shape(), new Walk()); }
        })";
    for (Precision precision : {Precision::Cha, Precision::Rta, Precision::Vta, Precision::PointsTo}) {
        for (World world : {World::Open, World::Closed}) {
            INFO(std::string(spelling(precision)), world == World::Open ? " open" : " closed");
            WrittenProgram written = beside_words({"Shape", "sides", "describe"}, text, {precision, world});
            CHECK(written.callees("named") == "Shape.sides() ...");
            CHECK(written.callees("lambda") == "Walk.forward() ...");
            CHECK(written.callees("own") == "Own.sides()");
            if (precision == Precision::Cha) CHECK(written.callees("unnamed") == "Shape.corners()");
        }
    }
}

TEST_CASE("points-to allows for what foreign code stores and overrides") {
    WrittenProgram written = beside_words({"Cage", "pet", "Pet", "sound"}, R"(
        class Pet { void sound() {} void greet() { sound/*overridden*/(); } }
        class Cat extends Pet { void sound() {} }
        class Cage {
            static Pet pet = new Pet();
            public static void main(String[] args) { pet.sound/*stored*/(); pet.greet(); }
        })",
                                          {Precision::PointsTo, World::Closed});
    CHECK(written.callees("stored").ends_with("..."));
    CHECK(written.callees("overridden").ends_with("..."));
}

TEST_CASE("a third module's subclass may extend either copy of a class") {
    std::string base = "package p; class Base { int f() { return 1; } int g() { return f/*%*/(); } }";
    auto marked = [&](const char* mark) { return std::string(base).replace(base.find('%'), 1, mark); };
    PathsAndTexts files = {{"a/p/Base.java", marked("a")}, {"b/p/Base.java", marked("b")}};
    std::string heir = "package p; class Heir extends Base { int f() { return 2; } }";
    files.emplace_back("a/p/Heir.java", heir);
    CHECK(WrittenProgram(files).callees("b") == "p.Base.f()");
    files.back().first = "c/p/Heir.java";
    CHECK(WrittenProgram(files).callees("b") == "p.Base.f() ...");
}

TEST_CASE("foreign code may call and set what it names") {
    WrittenProgram written = beside_words({"scale", "secret", "Made", "width"}, R"(
        class Made { final int size; Made(int given/*=?*/) { size = 1; } int f() { int a/*=?*/ = size; return a; } }
        class Test {
            static void scale/*scale*/(int factor/*=?*/) {}
            private static void secret(int code/*=?*/) {}
            void setWidth(int pixels/*=?*/) {}
            static void spared/*spared*/(int count/*=1*/) {}
            void f() { scale(1); secret(1); setWidth(1); spared(1); new Made(1); }
        })");
    check_marked_values(written);
    CHECK_FALSE(written.program().callers(written.at("scale")).complete);
    CHECK(written.program().callers(written.at("spared")).complete);
}

TEST_CASE("an aspect's advice may change any argument and result") {
    check_marked_values(beside_words({"aspect", "around", "proceed"}, R"(
        class Test { static int same(int n/*=?*/) { return n; } void f() { int a/*=?*/ = same(1); } })"));
}

}  // namespace
}  // namespace flowlens::testing
