#include <doctest/doctest.h>

#include "tests/project/maven_folder.h"

namespace flowlens::testing {
namespace {

TEST_CASE_FIXTURE(MavenFolder, "a broken POM is named with its line, and the other modules are read") {
    install("a:1");
    aggregator({"bad", "good"});
    write("app/bad/pom.xml", "\xEF\xBB\xBF<project>\r\n<a>\r\n</b>\r\n</project>");
    write("app/bad/src/main/java/A.java", "");
    pom("app/good", "good:1", uses(dependency("a:1")));
    CHECK(problems() == "app/bad/pom.xml:3: This is not well-formed XML: start-end tags mismatch.");
    CHECK(jars("app/good") == "a-1.jar");
    CHECK_FALSE(set("app/bad").is_exact);
    CHECK_FALSE(builds().front().is_fully_understood);
}

TEST_CASE_FIXTURE(MavenFolder, "a POM in UTF-16 is read, and its lines are counted") {
    std::string bytes = "\xFF\xFE";
    for (char c : tag("project", named("app:1") + "\n\n" + uses(dependency("a")))) bytes += {c, '\0'};
    write("app/pom.xml", bytes);
    CHECK(problems() == "app/pom.xml:3: The dependency g:a has no version.");
}

TEST_CASE_FIXTURE(MavenFolder, "each kind of cycle is named") {
    SUBCASE("parents") {
        install("a:1", parent("b:1"));
        install("b:1", "\n" + parent("a:1"));
        app(parent("a:1"));
        CHECK(problems() == ".m2/repository/g/b/1/b-1.pom:2: The parents form a cycle through g:a:1.");
    }
    SUBCASE("BOMs") {
        install("a:1", manages(bom("b:1")));
        install("b:1", "\n" + manages(bom("a:1")));
        app(manages(bom("a:1")));
        CHECK(problems() == ".m2/repository/g/b/1/b-1.pom:2: The imported BOMs form a cycle through g:a:1.");
    }
    SUBCASE("properties") {
        app(tag("properties", "\n" + tag("v", "${w}") + tag("w", "${v}")) + uses(dependency("a:${v}")));
        CHECK(problems() == "app/pom.xml:2: The property 'v' is defined by itself.");
    }
    SUBCASE("modules") {
        aggregator({"a", "gone"});
        pom("app/a", "a:1", "\n" + tag("modules/module", ".."));
        CHECK(problems() ==
              "app/a/pom.xml:2: The module '..' includes itself.\napp/pom.xml:1: The module 'gone' has no POM.");
    }
    SUBCASE("dependencies between modules") {
        aggregator({"a", "b"});
        pom("app/a", "a:1", uses(dependency("b:1")));
        pom("app/b", "b:1", "\n" + uses(dependency("a:1")));
        CHECK(problems() ==
              "app/a/pom.xml:1: The module 'a' depends on itself through 'b'.\n"
              "app/b/pom.xml:2: The module 'b' depends on itself through 'a'.");
        CHECK(sees("app/a") == "app/b:main");
    }
}

TEST_CASE_FIXTURE(MavenFolder, "libraries may depend on each other, or be relocated in a ring") {
    install("a:1", uses(dependency("b:1")));
    install("b:1", uses(dependency("a:1")));
    install("c:1", tag("distributionManagement/relocation", named("d:1")));
    install("d:1", tag("distributionManagement/relocation", named("c:1")));
    app(uses(dependency("a:1") + dependency("c:1")));
    CHECK(jars() == "a-1.jar b-1.jar");
}

TEST_CASE_FIXTURE(MavenFolder, "an XML entity is neither fetched nor expanded") {
    std::string declarations =
        fmt::format(R"(<!DOCTYPE project [<!ENTITY far SYSTEM "file://{}"><!ENTITY near "2">]>)", write("secret", "1"));
    write("app/pom.xml",
          declarations + tag("project", named("app:1") + uses(dependency("a:&far;") + dependency("b:&near;"))));
    CHECK(joined(set().missing) == "g:a:&far; g:b:&near;");
}

TEST_CASE_FIXTURE(MavenFolder, "a POM past a limit is refused") {
    auto repeated = [](int count, const auto& text_at) {
        std::string text;
        for (int i = 0; i < count; ++i) text += text_at(i);
        return text;
    };
    auto chain = [&](int length, const char* value) {
        auto link = [&](int i) { return tag(fmt::format("p{}", i), fmt::format(fmt::runtime(value), i + 1)); };
        app(tag("properties", repeated(length, link)) + uses(dependency("a:${p0}")));
    };
    std::string expected;
    SUBCASE("size") {
        app(std::string(BuildFiles::max_file_bytes, ' '));
        expected = "larger than 4 MiB";
    }
    SUBCASE("nesting") {
        app(repeated(100'000, [](int) { return "<a>"; }) + repeated(100'000, [](int) { return "</a>"; }));
        expected = "more than 20000 elements";
    }
    SUBCASE("depth of properties") {
        chain(100, "${{p{0}}}");
        expected = "nested in more than 64 others";
    }
    SUBCASE("growth of properties") {
        chain(50, "${{p{0}}}${{p{0}}}");
        expected = "grow by more than 1 MiB";
    }
    SUBCASE("parents") {
        for (int i = 0; i < 70; ++i) install(fmt::format("p:{}", i), parent(fmt::format("p:{}", i + 1)));
        app(parent("p:0"));
        expected = "more than 64 parents";
    }
    SUBCASE("BOMs") {
        for (int i = 0; i < 70; ++i) install(fmt::format("p:{}", i), manages(bom(fmt::format("p:{}", i + 1))));
        app(manages(bom("p:0")));
        expected = "more than 64 imported BOMs";
    }
    std::string said = problems();
    CAPTURE(said);
    CHECK(said.find(expected) != std::string::npos);
}

}  // namespace
}  // namespace flowlens::testing
