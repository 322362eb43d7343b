#include "analysis/project/find_builds.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "tests/project/maven_folder.h"

namespace flowlens::testing {
namespace {

TEST_CASE_FIXTURE(MavenFolder, "a build is found at, above and below a folder") {
    aggregator({"a", "b"});
    pom("app/a", "a:1");
    pom("app/b", "b:1", uses(dependency("a:1")));
    write("app/b/src/test/java/T.java", "");
    std::vector<Build> whole = builds("app");
    REQUIRE(whole.size() == 1);
    for (const char* opened : {"app/b", "app/b/src/test/java"}) CHECK((builds(opened) == whole));
    std::vector<std::string> above{path()};
    CHECK((find_builds(above, find_build_files(above), environment) == whole));

    auto count_at = [&](const char* folder) { return source_sets_at(whole, std::vector{path(folder)}).size(); };
    CHECK(count_at("app") == 4);
    CHECK(count_at("app/b") == 2);
    CHECK(count_at("app/b/src/test/java/p") == 1);
    CHECK(count_at("app/b/docs") == 2);
}

TEST_CASE_FIXTURE(MavenFolder, "a POM among a module's test data is no build, unless it is opened") {
    app("");
    pom("app/src/it/sample", "sample:1");
    pom("app/target/classes/META-INF", "copy:1");
    CHECK(builds().size() == 1);
    CHECK(builds("app/src/it/sample").back().folder == path("app/src/it/sample"));
}

TEST_CASE_FIXTURE(MavenFolder, "builds side by side use each other's modules where those were never installed") {
    pom("app/client", "client:1", uses(dependency("server:1")));
    pom("app/server", "server:1");
    CHECK(builds().size() == 2);
    CHECK(sees("app/client") == "app/server:main");
    CHECK(set("app/client").missing.empty());
}

TEST_CASE_FIXTURE(MavenFolder, "a POM wins over the files that an IDE made from it") {
    app("");
    write("app/.classpath", R"(<classpath><classpathentry kind="src" path="old"/></classpath>)");
    write("app/lib/a.jar", "");
    CHECK(builds().size() == 1);
    CHECK(joined({set().from}) == "app/pom.xml");
}

TEST_CASE_FIXTURE(BuildFolder, "Eclipse's projects see what those that they use export") {
    write("app/core/.project", "<projectDescription><name>Core</name></projectDescription>");
    write("app/core/.classpath", R"(<classpath>
        <classpathentry kind="src" path="src"/>
        <classpathentry kind="lib" path="lib/shown.jar" exported="true"/>
        <classpathentry kind="lib" path="lib/hidden.jar"/></classpath>)");
    write("app/ui/.classpath", R"(<classpath>
        <classpathentry kind="src" path="src"/>
        <classpathentry kind="src" path="test"><attributes><attribute name="test" value="true"/></attributes></classpathentry>
        <classpathentry kind="con" path="org.eclipse.jdt.launching.JRE_CONTAINER/x/JavaSE-1.8"/>
        <classpathentry kind="src" path="/Core"/>
        <classpathentry kind="lib" path="/Core/lib/more.jar"/>
        <classpathentry kind="var" path="M2_REPO/g/a/1/a-1.jar"/></classpath>)");
    write("app/ui/.settings/org.eclipse.core.resources.prefs", "encoding/<project>=GBK\r\n");
    for (const char* jar : {"shown", "hidden", "more"}) write(fmt::format("app/core/lib/{}.jar", jar), "");
    CHECK(jars("app/ui") == "shown.jar more.jar");
    CHECK(sees("app/ui", "test") == "app/ui:main app/core:main");
    SourceSet ui = set("app/ui");
    CHECK(joined(ui.roots) == "app/ui/src");
    CHECK(joined(ui.missing) == ".m2/repository/g/a/1/a-1.jar");
    CHECK(ui.release == 8);
    CHECK(ui.encoding == "GBK");
}

TEST_CASE_FIXTURE(BuildFolder, "IntelliJ's modules take libraries and defaults from the project") {
    write("app/.idea/misc.xml", R"(<project><component name="ProjectRootManager" languageLevel="JDK_17"/></project>)");
    write("app/.idea/libraries/all.xml", R"(<component name="libraryTable"><library name="all">
        <CLASSES><root url="file://$PROJECT_DIR$/jars"/></CLASSES>
        <jarDirectory url="file://$PROJECT_DIR$/jars" recursive="false"/></library></component>)");
    write("app/core/core.iml", R"(<module><component name="NewModuleRootManager" LANGUAGE_LEVEL="JDK_1_8">
        <content url="file://$MODULE_DIR$"><sourceFolder url="file://$MODULE_DIR$/src"/></content>
        <orderEntry type="library" name="all" level="project" exported=""/></component></module>)");
    write("app/ui/ui.iml", R"(<module><component name="NewModuleRootManager"><content url="file://$MODULE_DIR$">
        <sourceFolder url="file://$MODULE_DIR$/gen" generated="true"/>
        <sourceFolder url="file://$MODULE_DIR$/test" isTestSource="true"/>
        <sourceFolder url="file://$MODULE_DIR$/data" type="java-resource"/></content>
        <orderEntry type="module" module-name="core"/>
        <orderEntry type="module-library" scope="TEST"><library>
        <CLASSES><root url="jar://$MODULE_DIR$/junit.jar!/"/></CLASSES></library></orderEntry></component></module>)");
    write("app/jars/a.jar", "");
    write("app/ui/junit.jar", "");
    CHECK(jars("app/ui") == "a.jar");
    CHECK(jars("app/ui", "test") == "a.jar junit.jar");
    CHECK(sees("app/ui") == "app/core:main");
    CHECK(joined(set("app/ui").roots) == "app/ui/gen");
    CHECK(joined(set("app/ui").generated_roots) == "app/ui/gen");
    CHECK(set("app/ui").release == 17);
    CHECK(set("app/core").release == 8);
}

TEST_CASE_FIXTURE(BuildFolder, "without a build file, the jars of lib are the class path") {
    for (const char* name : {"b.jar", "sub/a.jar", "b-sources.jar", "notes.txt"}) {
        write(fmt::format("app/lib/{}", name), "");
    }
    write("app/src/p/A.java", "");
    write("app/tools/B.java", "");
    CHECK(jars() == "b.jar a.jar");
    CHECK((builds("app/src/p") == builds("app")));
    CHECK(builds("app/tools").empty());
    write("app/.git/HEAD", "");
    CHECK((builds("app/tools") == builds("app")));
}

}  // namespace
}  // namespace flowlens::testing
