// How a Gradle build's libraries are found in the cache.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <string>

#include "analysis/project/gradle/version.h"
#include "tests/library/archives.h"
#include "tests/project/gradle_folder.h"

namespace flowlens::testing {

TEST_CASE("gradle: the order of versions, and selectors") {
    std::array ascending{"1.0-dev", "1.0-alpha", "1.0-beta2", "1.0-RC1", "1.0-SNAPSHOT", "1.0.Final",
                         "1.0-sp",  "1.0",       "1.0.0",     "1.2",     "1.10",         "99999999999999999999"};
    for (size_t low = 0; low < ascending.size(); ++low) {
        for (size_t high = 0; high < ascending.size(); ++high) {
            CHECK(std::is_lt(gradle::compare_versions(ascending[low], ascending[high])) == (low < high));
        }
    }
    CHECK(gradle::selector_accepts("[1.0, 2.0[", "1.10"));
    CHECK(!gradle::selector_accepts("[1.0,2.0)", "2.0-rc1"));
    CHECK(!gradle::selector_accepts("]1.0,)", "1.0"));
    CHECK(!gradle::selector_accepts("1.+", "10.1"));
}

TEST_CASE("gradle: the highest version wins, and the loser's dependencies go with it") {
    GradleFolder folder;
    folder.cache("a:1", folder.uses(folder.dependency("old:1")));
    folder.cache("a:2", folder.uses(folder.dependency("absent:1") + folder.dependency("b:1")));
    folder.cache("b:1", folder.uses(folder.dependency("a:2")));
    folder.cache("old:1");
    folder.script("dependencies { api 'g:a:1'; api 'g:b:1' }");
    CHECK(folder.jars() == "a-2.jar b-1.jar");
    CHECK(folder.joined(folder.set().missing) == "g:absent:1");

    Build build = folder.builds()[0];
    CHECK(build.download_command == "gradle testClasses");
    CHECK(std::ranges::count(build.inputs, folder.path(".gradle/caches/modules-2/files-2.1/g/absent/1")) == 1);
}

TEST_CASE("gradle: a lock file fills in what the script hides") {
    GradleFolder folder;
    for (const char* name : {"a:1", "a:2", "b:1"}) folder.cache(name);
    folder.script("dependencies { api Hidden.libraries() }");
    folder.write("app/gradle.lockfile", "g:a:1=compileClasspath,runtimeClasspath\ng:b:1=runtimeClasspath\nempty=\n");
    CHECK(folder.jars() == "a-1.jar");
}

TEST_CASE("gradle: Spring's dependency management") {
    GradleFolder folder;
    for (const char* name : {"a:1", "a:2", "a:3", "b:1", "b:2", "c:2"}) folder.cache(name);
    folder.cache("starter:1", folder.uses(folder.dependency("a:2")));
    folder.cache("later:1", folder.manages(folder.dependency("b:2")));
    folder.cache_file(
        "org.springframework.boot", "spring-boot-dependencies:3.2.0", "pom",
        folder.tag("project", folder.named("spring-boot-dependencies:3.2.0") + folder.tag("properties/a.version", "1") +
                                  folder.manages(folder.dependency("starter:1") + folder.dependency("a:${a.version}") +
                                                 folder.dependency("b:1"))));
    auto jars_with = [&](const std::string& text) {
        folder.script(
            "plugins { id 'org.springframework.boot' version '3.2.0'; id 'io.spring.dependency-management' }\n"
            "dependencies { api 'g:starter'; api 'g:b' }\n" +
            text);
        CHECK(folder.set().is_exact);
        return folder.jars();
    };
    CHECK(jars_with("") == "starter-1.jar b-1.jar a-1.jar");
    CHECK(jars_with("ext['a.version'] = '3'") == "starter-1.jar b-1.jar a-3.jar");
    CHECK(jars_with("dependencies { api 'g:a:3' }") == "starter-1.jar b-1.jar a-3.jar");
    CHECK(jars_with("dependencyManagement { imports { mavenBom 'g:later:1' } }") == "starter-1.jar b-2.jar a-1.jar");
    CHECK(jars_with("dependencyManagement { dependencies { dependencySet('g:2') { entry 'a'; entry 'b' } } }") ==
          "starter-1.jar b-2.jar a-2.jar");
}

TEST_CASE("gradle: imports are matched to modules and cached jars only where the script is not understood") {
    GradleFolder folder;
    folder.cache_file("org.acme", "widgets:1", "jar", jar_of("org/acme/widgets/Knob"));
    folder.cache_file("org.acme", "widgets:2", "jar", jar_of("org/acme/widgets/Knob"));
    folder.cache_file("org.acme", "widgets:3", "jar", jar_of("org/acme/widgets/Dial"));
    folder.cache_file("org.acme", "unused:1", "jar", jar_of("org/acme/unused/Thing"));
    folder.write("app/settings.gradle", "include 'core'");
    folder.write("app/core/build.gradle", "apply plugin: 'java'");
    folder.write("app/core/src/main/java/shop/Core.java", "package shop;");
    folder.write("app/src/main/java/A.java",
                 "import java.util.List;\nimport shop.Core;\nimport static org.acme.widgets.Knob.TURN;");
    folder.script("");
    CHECK(folder.jars().empty());
    CHECK(folder.sees("app").empty());

    folder.script("dependencies { api Hidden.libraries() }");
    CHECK(folder.jars() == "widgets-2.jar");
    CHECK(folder.sees("app") == "app/core:main");
    CHECK(!folder.set().is_exact);
}

TEST_CASE("gradle: Android's platform, archives and debug variant") {
    GradleFolder folder;
    folder.cache_file("g", "ui:1", "pom", folder.tag("project", folder.named("ui:1") + folder.tag("packaging", "aar")));
    folder.cache_file("g", "ui:1", "aar", "");
    folder.cache("probe:1");
    folder.write("app/build.gradle", R"(
        plugins { id 'com.android.application' }
        android { compileSdk 34; compileOptions { sourceCompatibility JavaVersion.VERSION_11 } }
        dependencies { implementation 'g:ui:1'; debugImplementation 'g:probe:1'; releaseImplementation 'g:no:1' })");
    CHECK(folder.joined(folder.set().missing) == "android:platform:34");

    folder.write("sdk/platforms/android-34/android.jar", "");
    folder.write("app/local.properties", "sdk.dir=" + folder.path("sdk"));
    CHECK(folder.jars() == "android.jar ui-1.aar probe-1.jar");
    CHECK(folder.joined(folder.set().roots) == "app/src/main/java app/src/debug/java");
    CHECK(folder.set().release == 11);
    CHECK(folder.sees("app", "androidTest") == "app:main");
}

TEST_CASE("gradle: coordinates cannot lead out of the cache") {
    GradleFolder folder;
    folder.write(".gradle/caches/modules-2/a/1/sum/a-1.jar", "");
    folder.cache("b:1");
    folder.script("dependencies { api '..:a:1' }");
    CHECK(folder.jars().empty());
}

}  // namespace flowlens::testing
