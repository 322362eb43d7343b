#include <doctest/doctest.h>

#include "tests/project/maven_folder.h"

namespace flowlens::testing {
namespace {

TEST_CASE_FIXTURE(MavenFolder, "source folders are the declared ones and those that build-helper adds") {
    auto adding = [](const char* id, const char* goal, const char* folder, const std::string& more = "") {
        return tag("execution", tag("id", id) + tag("goals/goal", goal) +
                                    tag("configuration", tag("sources/source", folder) + more));
    };
    std::string executions = adding("a", "add-source", "more\\java") + adding("b", "add-test-source", "src/it/java") +
                             adding("c", "add-test-source", "skipped", tag("skipAddTestSource", "true"));
    app(tag("build", tag("sourceDirectory", "${basedir}/source") +
                         tag("plugins", plugin("build-helper-maven-plugin", tag("executions", executions)))));
    CHECK(joined(set().roots) == "app/source app/more/java");
    CHECK(joined(set("app", "test").roots) == "app/src/test/java app/src/it/java");
}

TEST_CASE_FIXTURE(MavenFolder, "a generated root is found by the package of its files") {
    app("");
    write("app/target/generated-sources/annotations/p/A.java", "// package x;\npackage p;");
    write("app/target/generated-sources/protobuf/java/p/q/B.java", "package p.q;");
    write("app/target/generated-sources/delombok/p/Copy.java", "package p;");
    write("app/target/generated-test-sources/stubs/C.java", "class C {}");
    CHECK(joined(set().generated_roots) ==
          "app/target/generated-sources/annotations app/target/generated-sources/protobuf/java");
    CHECK(set().roots.size() == 3);
    CHECK(joined(set("app", "test").generated_roots) == "app/target/generated-test-sources/stubs");
}

TEST_CASE_FIXTURE(MavenFolder, "the compiler's configuration wins over properties for the release and the encoding") {
    std::string properties =
        tag("properties", tag("maven.compiler.source", "1.8") + tag("project.build.sourceEncoding", "GBK"));
    app(properties);
    CHECK(set().release == 8);
    CHECK(set().encoding == "GBK");
    std::string configuration =
        tag("configuration", tag("release", "11") + tag("testRelease", "17") + tag("encoding", "Cp1252"));
    install("base:1", tag("build/pluginManagement/plugins", plugin("maven-compiler-plugin", configuration)));
    app(parent("base:1") + properties);
    CHECK(set().release == 11);
    CHECK(set("app", "test").release == 17);
    CHECK(set().encoding == "Cp1252");
    app("");
    CHECK(set().release == 0);
}

TEST_CASE_FIXTURE(MavenFolder, "a further execution of the compiler is a source set of its own") {
    std::string configuration = tag("release", "21") + tag("compileSourceRoots/root", "src/main/java21");
    std::string execution = tag("id", "new") + tag("goals/goal", "compile") + tag("configuration", configuration);
    app(tag("properties/maven.compiler.release", "8") +
        tag("build/plugins", plugin("maven-compiler-plugin", tag("executions/execution", execution))));
    CHECK(set().release == 8);
    CHECK(set("app", "main-new").release == 21);
    CHECK(sees("app", "main-new") == "app:main");
}

}  // namespace
}  // namespace flowlens::testing
