// The annotations, thrown types and parameter names of symbols.

#include <doctest/doctest.h>

#include <memory>
#include <string>
#include <vector>

#include "analysis/workspace/workspace.h"
#include "tests/support/test_workspace.h"
#include "tests/support/typed_source.h"

namespace flowlens::testing {
namespace {

/// Each as its path and simple name: `Nullable [:Nullable`.
std::string spelled(const Annotations& annotations) {
    std::string text;
    for (const Annotation& each : annotations) text.append(each.simple_name) += ' ';
    for (const Annotation& each : annotations.inside_type) {
        text.append(each.type_path).append(":").append(each.simple_name) += ' ';
    }
    return text.substr(0, text.size() - 1);
}

const MethodSymbol& first_method(const Declarations& declarations, std::string_view owner, std::string_view name) {
    return *declarations.find_class(owner)->methods(declarations.names().intern(name)).front();
}

const FieldSymbol& field_of(const Declarations& declarations, std::string_view owner, std::string_view name) {
    return *declarations.find_class(owner)->field(declarations.names().intern(name));
}

/// As `(a, b) throws X Y`.
std::string names_and_thrown(const MethodSymbol& method) {
    std::string text = "(";
    for (Name name : method.parameter_names()) text.append(text.size() > 1 ? ", " : "").append(name.text());
    text += ") throws";
    for (const Type* type : method.thrown()) text += ' ' + display(type);
    return text;
}

TEST_CASE("an annotation whose class is missing is known by its written name and the imports") {
    TypedSource source(R"(package app;
        import org.jetbrains.annotations.Contract;
        import lombok.Builder;
        import org.web.*;
        class A { @Contract("_ -> new") @Mapping @org.other.Pure @Builder.Default @Override void f() {} })");
    Annotations annotations = first_method(*source.declarations, "app.A", "f").annotations();
    CHECK(spelled(annotations) == "Contract Mapping Pure Default Override");
    for (const char* name : {"org.jetbrains.annotations.Contract", "org.web.Mapping", "app.Mapping", "org.other.Pure",
                             "lombok.Builder.Default", "java.lang.Override"}) {
        CHECK_MESSAGE(annotations.find(name), name);
    }
    CHECK_FALSE(annotations.find("org.web.Contract"));
    CHECK_FALSE(annotations.find("org.web.Override"));
    CHECK(annotations.find_simple("Contract")->text() == "_ -> new");
    CHECK(annotations.find_simple("Override")->symbol->annotations().find("java.lang.annotation.Target"));
}

TEST_CASE("an annotation's values are worked out") {
    TypedSource source(R"(
        enum Level { LOW }
        @Note(text = A.HEAD + 1, pure = true, level = Level.LOW, when = When.MAYBE, types = {int[].class, A.class},
              inner = @Other("x"))
        class A { static final String HEAD = "n"; })");
    const Annotation& note = *source.declarations->find_class("A")->annotations().find_simple("Note");
    CHECK(note.text("text") == "n1");
    CHECK(note.boolean("pure") == true);
    CHECK(note.value("level")->kind == AnnotationValue::Kind::EnumConstant);
    CHECK(note.value("when")->kind == AnnotationValue::Kind::Unknown);
    CHECK(note.value("when")->name == "MAYBE");
    REQUIRE(note.values("types").size() == 2);
    CHECK(note.values("types")[0].name == "int[]");
    CHECK(note.value("inner")->items.front().constant == Constant::string(u"x"));
    CHECK_FALSE(note.value("types"));
    CHECK_FALSE(note.text());
}

TEST_CASE("a type annotation belongs to the part of the type that it stands before") {
    TypedSource source(R"(
        import java.lang.annotation.*;
        import java.util.*;
        import org.jspecify.annotations.Nullable;
        @Target(ElementType.TYPE_USE) @interface T {}
        @Target({ElementType.TYPE_USE, ElementType.FIELD}) @interface Both {}
        class A {
            @Nullable String plain, named[];
            @T @Both @Missing String[] elements;
            String @T [] @Both [] arrays;
            Map.@T Entry<@Both String, ? extends @T List<@T int[]>> nested;
            <X> @T X f(String @T ... all) { return null; }
            void g(int first, @T String @Both [] ... all) {}
        })");
    auto of_field = [&](const char* name) { return spelled(field_of(*source.declarations, "A", name).annotations()); };
    CHECK(of_field("plain") == "Nullable");
    CHECK(of_field("named") == "[:Nullable");
    CHECK(of_field("elements") == "Both Missing [:T [:Both");
    CHECK(of_field("arrays") == "T [:Both");
    CHECK(of_field("nested") == "T 0;:Both 1;*:T 1;*0;[:T");
    const MethodSymbol& f = first_method(*source.declarations, "A", "f");
    CHECK(spelled(f.annotations()) == "T");
    CHECK(spelled(f.parameter_annotations(0)) == "T");
    const MethodSymbol& g = first_method(*source.declarations, "A", "g");
    CHECK(spelled(g.parameter_annotations(0)).empty());
    CHECK(spelled(g.parameter_annotations(1)) == "Both [[:T");
    CHECK(g.parameter_annotations(2).empty());
}

TEST_CASE("a record's implicit members have the annotations and names of its components") {
    TypedSource source("@Whole record R(int size, @Nullable String text) {}");
    const MethodSymbol& constructor = first_method(*source.declarations, "R", "<init>");
    CHECK(names_and_thrown(constructor) == "(size, text) throws");
    CHECK(spelled(constructor.parameter_annotations(1)) == "Nullable");
    CHECK(constructor.annotations().empty());
    CHECK(spelled(first_method(*source.declarations, "R", "text").annotations()) == "Nullable");
    CHECK(spelled(field_of(*source.declarations, "R", "text").annotations()) == "Nullable");
}

TEST_CASE("a class has the annotations of its package's package-info") {
    TypedSource source({{"p/package-info.java", "@NullMarked package p; import org.jspecify.annotations.NullMarked;"},
                        {"p/A.java", "package p; class A {}"},
                        {"p/q/B.java", "package p.q; class B {}"}},
                       test_library());
    CHECK(source.declarations->find_class("p.A")->package_annotations().find("org.jspecify.annotations.NullMarked"));
    CHECK(source.declarations->find_class("p.q.B")->package_annotations().empty());
}

TEST_CASE("a method in a source has its thrown types and parameter names") {
    TypedSource source("class A { <X extends Exception> void f(int a, String... b) throws X, java.io.IOException {} }");
    const MethodSymbol& method = first_method(*source.declarations, "A", "f");
    CHECK(names_and_thrown(method) == "(a, b) throws X IOException");
    CHECK(method.thrown().front() == method.type().type_parameters.front());
}

TEST_CASE("the symbols of a real jar have annotations, thrown types and parameter names") {
    std::vector<std::string> class_path = {"/usr/share/java/guava.jar"};
    TypedSource source({}, std::make_shared<const Library>(default_jdk_home(), class_path));
    const Declarations& all = *source.declarations;
    const char* strings = "com.google.common.base.Strings";
    const MethodSymbol& empty_to_null = first_method(all, strings, "emptyToNull");
    CHECK(empty_to_null.annotations().find("javax.annotation.CheckForNull"));
    CHECK(empty_to_null.parameter_annotations(0).find("javax.annotation.CheckForNull"));
    const Annotation* invisible = first_method(all, strings, "repeat").annotations().find_simple("InlineMe");
    REQUIRE(invisible);
    CHECK(invisible->text("replacement") == "string.repeat(count)");
    CHECK(all.find_class(strings)->package_annotations().find("javax.annotation.ParametersAreNonnullByDefault"));
    CHECK(names_and_thrown(first_method(all, "com.google.common.io.ByteStreams", "skipFully")) ==
          "(in, n) throws IOException");
    CHECK(names_and_thrown(first_method(all, "com.google.common.math.LongMath", "checkedAdd")) == "(a, b) throws");
    CHECK(names_and_thrown(first_method(all, "com.google.common.base.Throwables", "throwIfInstanceOf")) ==
          "(throwable, declaredType) throws X");
}

/// A class `A` with one method. The texts in its pool are numbered from 3, and start with the method's name and
/// descriptor. Each of the method's attributes is the number of its name and then its body.
std::string class_with_attributes(const std::vector<std::string>& texts, const std::vector<std::string>& attributes) {
    using namespace std::string_literals;
    std::string bytes = "\xCA\xFE\xBA\xBE\0\0\0\x34\0"s + static_cast<char>(3 + texts.size()) + "\1\0\1A\7\0\1"s;
    for (const std::string& text : texts) bytes += "\1\0"s + static_cast<char>(text.size()) + text;
    bytes += "\0\1\0\2\0\0\0\0\0\0\0\1"s + "\0\1\0\3\0\4\0"s + static_cast<char>(attributes.size());
    for (const std::string& attribute : attributes) {
        bytes += attribute.substr(0, 2) + "\0\0\0"s + static_cast<char>(attribute.size() - 2) + attribute.substr(2);
    }
    return bytes + "\0\0"s;
}

TEST_CASE("a class file's type annotations and MethodParameters are read, and a malformed attribute is passed over") {
    using namespace std::string_literals;
    TemporaryFolder folder;
    folder.write("A.class", class_with_attributes(
                                {"f", "(J[Ljava/lang/String;)Ljava/lang/String;", "RuntimeInvisibleTypeAnnotations",
                                 "Lp/T;", "MethodParameters", "n", "all", "RuntimeVisibleAnnotations"},
                                {"\0\5\0\3"s + "\x14\0\0\6\0\0"s + "\x16\1\1\0\0\0\6\0\0"s + "\x17\0\0\0\0\6\0\0"s,
                                 "\0\7\2\0\x08\0\0\0\x09\0\0"s, "\0\x0A\0\2\0\6\0\0\0\x63"s}));
    TypedSource source({}, std::make_shared<const Library>(default_jdk_home(), std::vector{folder.path()}));
    const MethodSymbol& method = first_method(*source.declarations, "A", "f");
    CHECK(spelled(method.annotations()) == "T");
    CHECK(method.annotations().find("p.T"));
    CHECK(spelled(method.parameter_annotations(1)) == "[:T");
    CHECK(names_and_thrown(method) == "(n, all) throws");
}

/// All that the method which a member calls says about itself.
struct CalleeHeader {
    using Result = std::string;
    static constexpr bool holds_symbols = false;

    static std::shared_ptr<const std::string> compute(const ProgramSource& source, MemberRef member,
                                                      const std::stop_token& /*stop*/) {
        auto typed = source.typed_in_passing(member);
        const MethodSymbol& callee = *typed->calls.begin()->second.method;
        std::string text = names_and_thrown(callee) + spelled(callee.annotations()) +
                           spelled(callee.parameter_annotations(0)) + spelled(callee.owner->annotations()) +
                           spelled(callee.owner->package_annotations());
        for (const Annotation& each : callee.annotations()) text += each.text().value_or("");
        return std::make_shared<const std::string>(text);
    }
};

TEST_CASE("the cache notices an edit to an annotation, a throws clause or a parameter's name") {
    std::vector<std::pair<std::string, std::string>> files = {
        {"A.java", "package p; class A { void top() { B.f(null); } }"},
        {"B.java",
         "package p; @OnClass class B { @Note(C.KEY) static void f(@OnParameter String @OnType [] all) "
         "throws Error {} }"},
        {"C.java", R"(package p; class C { static final String BASE = "one"; static final String KEY = BASE; })"},
        {"package-info.java", "@OnPackage package p;"}};
    Workspace workspace({}, test_library());
    auto answer = [&] {
        for (const auto& [path, text] : files) workspace.set_open(path, std::make_shared<const SourceText>(text));
        auto snapshot = workspace.snapshot();
        return *snapshot->ask<CalleeHeader>({snapshot->find("A.java"), MemberId(0)});
    };
    CHECK(answer() == "(all) throws ErrorNoteOnParameter OnTypeOnClassOnPackageone");
    for (std::string word : {"OnClass", "Note", "OnParameter", "OnType", "all", "Error", "one", "OnPackage"}) {
        for (auto& [path, text] : files) {
            if (size_t at = text.find(word); at != std::string::npos) text.insert(at + word.size(), "2");
        }
        CHECK_MESSAGE(answer().find(word + "2") != std::string::npos, word);
    }
}

}  // namespace
}  // namespace flowlens::testing
