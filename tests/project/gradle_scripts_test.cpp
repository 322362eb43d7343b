// What is made of Gradle's scripts. tests/accept/gradle.py compares the common styles with Gradle itself.
#include <doctest/doctest.h>

#include <string>

#include "tests/project/gradle_folder.h"

namespace flowlens::testing {
namespace {

/// The libraries that a script declares, and then ` ?` if it could not all be followed.
std::string declared_by(const std::string& text, const char* file = "build.gradle") {
    GradleFolder folder;
    folder.write(std::string("app/") + file, "plugins { id(\"java-library\") }\n" + text);
    SourceSet set = folder.set();
    return folder.problems() + folder.joined(set.missing) + (set.is_exact ? "" : " ?");
}

std::string declared_in_kotlin(const std::string& text) { return declared_by(text, "build.gradle.kts"); }

std::string repeated_text(const std::string& text, int count) {
    std::string result;
    while (count-- > 0) result += text;
    return result;
}

}  // namespace

TEST_CASE("gradle: Groovy computes coordinates") {
    CHECK(declared_by("dependencies { api 'g:a:1', \"g:b:${'1' + '.2'}\" }") == "g:a:1 g:b:1.2");
    CHECK(declared_by("dependencies { api group: 'g',\n name: 'a', version: '1' }") == "g:a:1");
    CHECK(declared_by("ext.v = [a: '1']\nv.each { k, x -> dependencies.api \"g:$k:$x\" }") == "g:a:1");
    CHECK(declared_by("dependencies { api lib('a') }\nString lib(String n) { return \"g:$n:1\" }") == "g:a:1");
    CHECK(declared_by("def v = findProperty('v') ?: '2'\ndependencies { api \"g:a:$v\" }") == "g:a:2");
    CHECK(declared_by("afterEvaluate { dependencies { api \"g:a:$v\" } }\next.v = 3") == "g:a:3");
    CHECK(declared_by("if (hasProperty('extra')) dependencies { api 'g:a:1' }").empty());
    CHECK(declared_by("// api 'g:x:1'\n/* dependencies { api 'g:y:1' } */ def s = '''api 'g:z:1' {'''").empty());
    CHECK(declared_by("buildscript { dependencies { classpath 'g:a:1' } }\njar { from 'x' }").empty());
}

TEST_CASE("gradle: Kotlin computes coordinates") {
    CHECK(declared_in_kotlin(R"(val v: String? by project; dependencies { api("g:a:${v ?: "2"}") })") == "g:a:2");
    CHECK(declared_in_kotlin(R"(object V { const val a = "1" }; dependencies { api("g:a:${V.a}") })") == "g:a:1");
    CHECK(declared_in_kotlin(R"(dependencies { api("g", "a", "1"); api(group = "g", name = "b", version = "2") })") ==
          "g:a:1 g:b:2");
    CHECK(declared_in_kotlin(R"(mapOf("a" to "1").forEach { (n, v) -> dependencies.add("api", "g:$n:$v") })") ==
          "g:a:1");
    CHECK(declared_in_kotlin(
              R"(val v = providers.gradleProperty("v").getOrElse("4"); dependencies { api("g:a:$v") })") == "g:a:4");
}

TEST_CASE("gradle: what cannot be computed makes a source set inexact") {
    CHECK(declared_by("dependencies { api \"g:a:${'git describe'.execute().text}\" }") == "g:a:? ?");
    CHECK(declared_by("dependencies { if (new Date().day) api 'g:a:1' else api 'g:b:1' }") == "g:a:1 g:b:1 ?");
    CHECK(declared_by("switch (name) { case 'app': dependencies { api 'g:a:1' } }") == " ?");
    CHECK(declared_by("apply plugin: 'com.example.unknown'") == " ?");
    CHECK(declared_by("apply plugin: 'com.digital.multi-release'") == " ?");
    CHECK(declared_by("apply from: 'https://example.invalid/common.gradle'") == " ?");
    CHECK(declared_by("sourceSets.main.java.srcDir(tasks.named('generate'))") == " ?");
    CHECK(declared_by("dependencies { runtimeOnly Unknown.library }\napply plugin: 'com.diffplug.spotless'").empty());
}

TEST_CASE("gradle: a byte order mark and CRLF change nothing") {
    GradleFolder folder;
    folder.write("app/gradle.properties", "\xEF\xBB\xBFv = 1 \r\n");
    folder.write("app/gradle/libs.versions.toml", "\xEF\xBB\xBF[libraries]\r\nbee = 'g:b:2'\r\n");
    folder.write("app/build.gradle",
                 "\xEF\xBB\xBF"
                 "apply plugin: 'java'\r\ndependencies {\r\n implementation \"g:a:$v\",\r\n libs.bee\r\n}\r\n");
    CHECK(folder.joined(folder.set().missing) == "g:a:1 g:b:2");
}

TEST_CASE("gradle: the release and the encoding") {
    GradleFolder folder;
    folder.script(
        "java.toolchain.languageVersion = JavaLanguageVersion.of(21)\nsourceCompatibility = 1.8\n"
        "compileTestJava.options.compilerArgs += ['--release', '17', '-encoding', 'GBK']");
    CHECK(folder.set().release == 8);
    CHECK(folder.set().encoding.empty());
    CHECK(folder.set("app", "test").release == 17);
    CHECK(folder.set("app", "test").encoding == "GBK");

    folder.script("sourceCompatibility = targetCompatibility = 1.7");
    CHECK(folder.set().release == 7);
    folder.script("sourceCompatibility = JavaVersion.current().java11Compatible ? 11 : 8");
    CHECK(folder.set().release == 11);
    folder.script("if (Machine.isOld()) sourceCompatibility = 8");
    CHECK(folder.set().release == 0);
}

TEST_CASE("gradle: convention plugins and constants in Kotlin") {
    GradleFolder folder;
    folder.write("app/settings.gradle.kts", R"(pluginManagement { includeBuild("logic") }; include("a"))");
    folder.write("app/gradle/libs.versions.toml", "[libraries]\nmy-lib = 'g:lib:1'");
    folder.write("app/buildSrc/src/main/kotlin/Deps.kt", R"(object Deps { const val b = "g:b:${Versions.b}" })");
    folder.write("app/buildSrc/src/main/kotlin/Versions.kt", R"(object Versions { const val b = "2" })");
    folder.write("app/logic/build.gradle.kts", "plugins { `kotlin-dsl` }");
    folder.write("app/logic/src/main/kotlin/my.java.gradle.kts", R"(
        plugins { java }
        val libs = extensions.getByType<VersionCatalogsExtension>().named("libs")
        dependencies { implementation(libs.findLibrary("my-lib").get()) }
        tasks { withType<JavaCompile>().configureEach { options.encoding = "UTF-8" } })");
    folder.write("app/a/build.gradle.kts", "plugins { id(\"my.java\") }\ndependencies { implementation(Deps.b) }");
    SourceSet set = folder.set("app/a");
    CHECK(folder.joined(set.missing) == "g:lib:1 g:b:2");
    CHECK(set.encoding == "UTF-8");
    CHECK(set.is_exact);
    REQUIRE(folder.builds().size() == 1);
    CHECK(folder.builds()[0].is_fully_understood);
}

TEST_CASE("gradle: projects that the settings compute, or include only sometimes") {
    GradleFolder folder;
    folder.write("app/settings.gradle", R"(
        file('parts').eachDir { include it.name; project(":$it.name").projectDir = it }
        if (System.getenv('WITH_EXTRA')) include 'extra')");
    folder.write("app/parts/one/build.gradle", "apply plugin: 'java'");
    folder.write("app/extra/build.gradle", "apply plugin: 'java'\ndependencies { implementation project(':one') }");
    CHECK(folder.sees("app/extra") == "app/parts/one:main");
    CHECK(folder.sees("app/extra", "test") == "app/extra:main app/parts/one:main");
}

TEST_CASE("gradle: test suites and generated sources") {
    GradleFolder folder;
    folder.script(
        "testing { suites { slow(JvmTestSuite) { useJUnit('4.13'); dependencies { implementation project() } } } }");
    folder.write("app/build/generated/sources/annotationProcessor/java/slow/p/A.java", "package p;");
    SourceSet set = folder.set("app", "slow");
    CHECK(folder.joined(set.missing) == "junit:junit:4.13");
    CHECK(folder.sees("app", "slow") == "app:main");
    CHECK(folder.joined(set.generated_roots) == "app/build/generated/sources/annotationProcessor/java/slow");
    CHECK(folder.set().generated_roots.empty());
}

TEST_CASE("gradle: plugins that add source sets or libraries") {
    GradleFolder folder;
    folder.cache_file("org.projectlombok", "lombok:1.18.30", "jar", "");
    folder.script("plugins { id 'me.champeau.jmh'; id 'io.freefair.lombok' version '8.6' }");
    CHECK(folder.jars() == "lombok-1.18.30.jar");
    CHECK(folder.sees("app", "jmh") == "app:main app:test");
    CHECK(folder.set().is_exact);
}

TEST_CASE("gradle: a broken file is reported with its line, and the rest is read") {
    GradleFolder folder;
    folder.write("app/settings.gradle", "include 'a', 'b'");
    folder.write("app/gradle/libs.versions.toml", "[libraries]\nx = {");
    folder.write("app/a/build.gradle", "apply plugin: 'java'\ndependencies {\n");
    folder.write("app/a/src/main/java/A.java", "");
    folder.write("app/b/build.gradle", "apply plugin: 'java'");
    CHECK(
        folder.problems().starts_with("app/a/build.gradle:2: This script is not read in full: this '{' is not closed.\n"
                                      "app/gradle/libs.versions.toml:2: This version catalog is not valid TOML"));
    CHECK(!folder.set("app/a").is_exact);
    CHECK(folder.set("app/b").is_exact);
    CHECK(!folder.builds()[0].is_fully_understood);
}

TEST_CASE("gradle: a script past a limit is refused") {
    auto is_refused = [](const std::string& text, const char* reason) {
        std::string result = declared_by(text);
        return result.find(reason) != std::string::npos && result.ends_with(" ?");
    };
    CHECK(is_refused("def f() { f(); f() }\nf()", "nested more than 200 deep"));
    CHECK(is_refused("apply from: 'build.gradle'", "nested more than 200 deep"));
    CHECK(is_refused("def a = []\na << a\ndependencies { api a }", "nested more than 200 deep"));
    CHECK(is_refused("def s = 'ab'\n" + repeated_text("s = s + s\n", 60), "more than 1000000 steps"));

    GradleFolder folder;
    folder.script(std::string(5000, '('));
    CHECK(folder.problems() ==
          "app/build.gradle:2: This script is not read in full: brackets are nested more than 200 deep.");
    folder.script(std::string(size_t{1} << 20, ' '));
    CHECK(folder.problems() == "app/build.gradle: This script is not read in full: it is larger than 1 MiB.");
}

}  // namespace flowlens::testing
