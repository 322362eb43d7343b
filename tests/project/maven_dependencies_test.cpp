#include <doctest/doctest.h>

#include <algorithm>
#include <array>

#include "analysis/project/maven/version.h"
#include "tests/project/maven_folder.h"

namespace flowlens::testing {
namespace {

TEST_CASE("Maven's versions are ordered by number and qualifier") {
    constexpr std::array ascending{"1-alpha", "1-a2", "1-beta", "1-M1", "1-rc1", "1-SNAPSHOT",
                                   "1",       "1-sp", "1-x",    "1.2",  "1.10",  "99999999999999999999"};
    for (size_t i = 0; i < ascending.size(); ++i) {
        for (size_t j = 0; j < ascending.size(); ++j) {
            CHECK((maven::compare_versions(ascending[i], ascending[j]) == (i <=> j)));
        }
    }
    CHECK(std::is_eq(maven::compare_versions("1.0.0.Final", "1")));
    CHECK(maven::range_contains("(,1],[2,3)", "2.5"));
    CHECK_FALSE(maven::range_contains("(,1],[2,3)", "1.5"));
    CHECK_FALSE(maven::range_contains("[2,3)", "3.0"));
}

TEST_CASE_FIXTURE(MavenFolder, "the nearest version wins, and then the first") {
    install("a:1", uses(dependency("deep:1") + dependency("x:1")));
    install("b:1", uses(dependency("x:2") + dependency("y:2")));
    install("deep:1", uses(dependency("y:1")));
    for (const char* name : {"x:1", "x:2", "y:1", "y:2"}) install(name);
    app(uses(dependency("a:1") + dependency("b:1")));
    CHECK(jars() == "a-1.jar deep-1.jar x-1.jar b-1.jar y-2.jar");
}

TEST_CASE_FIXTURE(MavenFolder, "scopes, optional dependencies and exclusions narrow a class path") {
    install("a:1", uses(dependency("run:1", scope("runtime")) + dependency("own:1", scope("provided")) +
                        dependency("maybe:1", tag("optional", "true")) + dependency("banned:1")));
    for (const char* name : {"run:1", "own:1", "maybe:1", "banned:1", "junit:1", "api:1"}) install(name);
    app(uses(dependency("a:1", tag("exclusions/exclusion", named("banned"))) + dependency("junit:1", scope("test")) +
             dependency("api:1", scope("provided"))));
    CHECK(jars() == "a-1.jar api-1.jar");
    CHECK(jars("app", "test") == "a-1.jar run-1.jar junit-1.jar api-1.jar");
}

TEST_CASE_FIXTURE(MavenFolder, "management comes from the POM, then its parent, then the first BOM") {
    for (const char* name : {"a:1", "a:2", "b:1", "b:2", "b:3", "c:1", "c:2"}) install(name);
    install("user:1", uses(dependency("c:2")));
    install("first:1", manages(dependency("a:1") + dependency("b:1") + dependency("c:1")));
    install("second:1", manages(dependency("c:2")));
    install("base:1", tag("properties/b.version", "2") + manages(dependency("b:${b.version}")));
    app(parent("base:1") + tag("properties/b.version", "3") +
        manages(bom("first:1") + bom("second:1") + dependency("a:2")) +
        uses(dependency("a") + dependency("b") + dependency("user:1")));
    CHECK(jars() == "a-2.jar b-3.jar user-1.jar c-1.jar");
}

TEST_CASE_FIXTURE(MavenFolder, "a range takes the highest version on disk, and overrules a nearer version") {
    for (const char* name : {"a:1", "a:1.10", "a:1.9", "a:2"}) install(name);
    write(".m2/repository/g/a/1.11/a-1.11.pom.lastUpdated", "");
    app(uses(dependency("a:[1,2)")));
    CHECK(jars() == "a-1.10.jar");
    install("strict:1", uses(dependency("a:[2]")));
    app(uses(dependency("a:1") + dependency("strict:1")));
    CHECK(jars() == "strict-1.jar a-2.jar");
    app(uses(dependency("a:[3,)")));
    CHECK(joined(set().missing) == "g:a:[3,)");
}

TEST_CASE_FIXTURE(MavenFolder, "classifiers, snapshots, relocations and system paths lead to their files") {
    install("a:1");
    write(".m2/repository/g/a/1/a-1-tests.jar", "");
    write(".m2/repository/g/a/1/a-1-linux-x86_64.jar", "");
    for (const char* stamp : {"20240101.120000-9", "20240101.120000-10"}) {
        write(fmt::format(".m2/repository/g/s/1-SNAPSHOT/s-1-{}.jar", stamp), "");
    }
    install("old:1", tag("distributionManagement/relocation", named("new:2")));
    install("new:2");
    write("app/lib/own.jar", "");
    app(uses(dependency("a:1", tag("type", "test-jar")) +
             dependency("a:1", tag("classifier", "${os.detected.classifier}")) + dependency("s:1-SNAPSHOT") +
             dependency("old:1") + dependency("own:1", scope("system") + tag("systemPath", "${basedir}/lib/own.jar"))));
    CHECK(jars() == "a-1-tests.jar a-1-linux-x86_64.jar s-1-20240101.120000-10.jar new-2.jar own.jar");
    CHECK(set().missing.empty());
}

TEST_CASE_FIXTURE(MavenFolder, "a profile is active as it would be on this machine") {
    install("a:1");
    auto is_active = [&](const std::string& activation) {
        app(tag("profiles/profile", tag("id", "p") + tag("activation", activation) + uses(dependency("a:1"))));
        return jars() == "a-1.jar";
    };
    CHECK(is_active(tag("activeByDefault", "true")));
    CHECK(is_active(tag("jdk", "[17,)")));
    CHECK_FALSE(is_active(tag("jdk", "1.8")));
    CHECK(is_active(tag("os/family", "unix")));
    CHECK_FALSE(is_active(tag("os/family", "windows")));
    CHECK(is_active(tag("file/exists", "${basedir}/pom.xml")));
    CHECK_FALSE(is_active(tag("file/missing", "pom.xml")));
    CHECK(is_active(tag("property/name", "!fast")));
    CHECK_FALSE(is_active(""));
    write("app/.mvn/maven.config", "\xEF\xBB\xBF-Dfast \r\n");
    CHECK_FALSE(is_active(tag("property/name", "!fast")));
    write("app/.mvn/maven.config", "-P other,p");
    CHECK(is_active(""));
}

TEST_CASE_FIXTURE(MavenFolder, "the repository is where Maven's settings put it") {
    for (const char* repository : {"global", "user", "option"}) install("a:1", "", repository);
    app(uses(dependency("a:1")));
    environment.maven_home = path("maven");
    write("maven/conf/settings.xml", tag("settings/localRepository", path("global")));
    CHECK(joined(set().classpath) == "global/g/a/1/a-1.jar");
    write(".m2/settings.xml", tag("settings/localRepository", "${user.home}/user"));
    CHECK(joined(set().classpath) == "user/g/a/1/a-1.jar");
    write("app/.mvn/maven.config", "-Dmaven.repo.local=../option");
    CHECK(joined(set().classpath) == "option/g/a/1/a-1.jar");
}

TEST_CASE_FIXTURE(MavenFolder, "what is not on disk is missing, and its place is an input") {
    app(parent("boot:3") + uses(dependency("a:1") + dependency("managed") + dependency("../escape:1")));
    CHECK(joined(set().missing) == "g:boot:3 g:a:1 g:managed:? g:../escape:1");
    CHECK_FALSE(set().is_exact);
    CHECK(problems().empty());
    Build build = builds().front();
    CHECK(std::ranges::count(build.inputs, path(".m2/repository/g/a/1/a-1.jar")) == 1);
    CHECK(build.download_command == "mvn test-compile");
    CHECK_FALSE(build.is_fully_understood);
}

TEST_CASE_FIXTURE(MavenFolder, "a module sees the sources of the modules that it depends on") {
    install("lib:1");
    install("core:1");
    aggregator({"core", "web", "cli"}, tag("properties/revision", "1"));
    pom("app/core", "core:${revision}", parent("app:1") + uses(dependency("lib:1")));
    pom("app/web", "web:1", uses(dependency("core:1") + dependency("core:1", tag("type", "test-jar") + scope("test"))));
    pom("app/cli", "cli:1", uses(dependency("web:1")));
    CHECK(sees("app/core").empty());
    CHECK(sees("app/web", "test") == "app/web:main app/core:main app/core:test");
    CHECK(sees("app/cli") == "app/web:main app/core:main");
    CHECK(jars("app/cli") == "lib-1.jar");
    CHECK(set("app/cli").is_exact);
    CHECK(builds().front().is_fully_understood);

    // Another version of a module is a library.
    install("core:0.9");
    pom("app/cli", "cli:1", uses(dependency("core:0.9")));
    CHECK(sees("app/cli").empty());
    CHECK(jars("app/cli") == "core-0.9.jar");
}

TEST_CASE_FIXTURE(MavenFolder, "a shaded module may show more than its own classes") {
    aggregator({"all", "user"});
    pom("app/all", "all:1", tag("build/plugins", plugin("maven-shade-plugin", "")));
    pom("app/user", "user:1", uses(dependency("all:1")));
    CHECK(set("app/all").is_exact);
    CHECK_FALSE(set("app/user").is_exact);
}

}  // namespace
}  // namespace flowlens::testing
