// Applying plugins: Gradle's own, convention scripts, and the few others whose effect on the class path is known.
#include <absl/strings/ascii.h>

#include <algorithm>
#include <utility>

#include "analysis/project/gradle/dsl.h"

namespace flowlens::gradle {
namespace {

/// Whether the plugin is known to add no sources, and nothing to a compiler's class path.
bool leaves_compilation_alone(std::string_view id) {
    static const std::vector<std::string> words = split_at(
        "animalsniffer asciidoctor bnd checksum coveralls cyclonedx detekt develocity docker dokka download errorprone "
        "flyway forbiddenapis git graalvm grgit idea jacoco japicmp javaformat jib jreleaser ktlint license liquibase "
        "logger nexus node nullaway osdetector owasp pitest protobuf publish publishing retry rewrite shadow sonarqube "
        "spotbugs spotless springdoc versions",
        " ");
    return std::ranges::any_of(split_at(id, ".-"),
                               [](const std::string& part) { return std::ranges::binary_search(words, part); });
}

std::string plugin_id(std::string_view written) {
    if (written.starts_with("org.gradle.") && written.find('.', 11) == std::string_view::npos)
        written.remove_prefix(11);
    if (written == "kotlin") return "org.jetbrains.kotlin.jvm";
    if (written == "spring-boot" || written == "SpringBootPlugin") return std::string(spring_boot_plugin);
    if (written == "DependencyManagementPlugin") return std::string(spring_management_plugin);
    if (written == "android" || written == "android-library") return "com.android.library";
    if (!is_capitalized(written) || !written.ends_with("Plugin")) return std::string(written);
    // The class `JavaLibraryPlugin` has the id `java-library`.
    std::string id;
    for (char c : written.substr(0, written.size() - 6)) {
        if (absl::ascii_isupper(c) && !id.empty()) id += '-';
        id += absl::ascii_tolower(c);
    }
    return id;
}

bool applies_java(std::string_view id) {
    return is_one_of(id, {"java", "java-library", "application", "groovy", "scala", "war", "antlr",
                          "java-test-fixtures", "java-gradle-plugin", "groovy-gradle-plugin", "kotlin-dsl",
                          "jvm-test-suite", "java-library-distribution", "org.jetbrains.kotlin.jvm"});
}

bool is_core_plugin(std::string_view id) {
    return applies_java(id) || is_one_of(id, {"base",
                                              "java-base",
                                              "java-platform",
                                              "maven",
                                              "maven-publish",
                                              "ivy-publish",
                                              "signing",
                                              "idea",
                                              "eclipse",
                                              "eclipse-wtp",
                                              "jacoco",
                                              "checkstyle",
                                              "pmd",
                                              "codenarc",
                                              "distribution",
                                              "ear",
                                              "version-catalog",
                                              "project-report",
                                              "build-dashboard",
                                              "jacoco-report-aggregation",
                                              "test-report-aggregation",
                                              "findbugs",
                                              "osgi",
                                              "jvm-ecosystem",
                                              "jvm-toolchains"});
}

}  // namespace

void Dsl::apply_plugin(const Value& target, const std::string& written) {
    Project& project = changed(target);
    std::string id = plugin_id(written);
    if (!project.plugins.insert(id).second) return;
    if (applies_java(id) && id != "java") apply_plugin(target, "java");
    if (id == "java") apply_plugin(target, "java-base");
    if (auto script = model_.plugin_scripts.find(id); script != model_.plugin_scripts.end()) {
        run_script(script->second, object_value(Role::Project, &project));
    } else {
        apply_core_plugin(project, id);
    }
    for (size_t at = 0; at < project.plugin_blocks.size(); ++at) {
        interpreter_.spend(1);
        auto [awaited, block] = project.plugin_blocks[at];
        if (awaited == id) interpreter_.invoke(block, Value());
    }
}

void Dsl::apply_core_plugin(Project& project, const std::string& id) {
    auto depend = [&](const char* configuration, Dependency dependency) {
        project.configurations[configuration].dependencies.push_back(model_.keep(std::move(dependency)));
    };
    bool is_android = id.starts_with("com.android.");
    if ((applies_java(id) || is_android) && !std::exchange(project.compiles_java, true)) {
        model_.source_set(project, "main");
        model_.add_test_set(project, "test");
    }
    if (is_android) {
        if (!std::exchange(project.is_android, true)) model_.add_test_set(project, "androidTest");
    } else if (id == "java-platform") {
        // It has the configurations of a library, but no sources.
        model_.source_set(project, "main");
        project.source_sets.erase("main");
    } else if (id == "java-test-fixtures") {
        model_.source_set(project, "testFixtures");
        depend("testFixturesApi", {.kind = Dependency::OnProject, .project = &project});
        depend("testImplementation", {.kind = Dependency::OnProject, .project = &project, .wants_test_fixtures = true});
    } else if (id == "me.champeau.jmh" || id == "me.champeau.gradle.jmh") {
        model_.add_test_set(project, "jmh");
        add_once(project.configurations["jmhImplementation"].parents, std::string("jmh"));
        depend("jmh", parse_coordinates("org.openjdk.jmh:jmh-core:+"));
        depend("jmh", {.kind = Dependency::Output, .name = "test", .project = &project});
    } else if (id == "war" || id == "antlr") {
        add_once(project.configurations[id == "war" ? "implementation" : "api"].parents,
                 std::string(id == "war" ? "providedCompile" : "antlr"));
    } else if (is_one_of(id, {"java-gradle-plugin", "groovy-gradle-plugin", "kotlin-dsl"})) {
        // Its code sees Gradle's own classes.
        project.makes_plugins = true;
        project.is_exact = false;
    } else if (id == "io.freefair.lombok") {
        for (const char* name : {"compileOnly", "testCompileOnly"})
            depend(name, parse_coordinates("org.projectlombok:lombok:+"));
    } else if (id == "org.jetbrains.kotlin.jvm" || id == "org.jetbrains.kotlin.android") {
        auto version = model_.plugin_versions.find(id);
        depend("api", {.kind = Dependency::Module,
                       .group = "org.jetbrains.kotlin",
                       .name = "kotlin-stdlib",
                       .version = {version == model_.plugin_versions.end() ? "+" : version->second}});
    } else if (!is_core_plugin(id) && id != spring_boot_plugin && id != spring_management_plugin &&
               !leaves_compilation_alone(id)) {
        project.is_exact = false;
    }
}

std::vector<Dependency> Dsl::plugin_requests(const Value& self, const Access& access) {
    plugin_requests_.clear();
    interpreter_.configure(object_value(Role::PluginRequest, self.project), access);
    std::vector<Dependency> applied;
    for (const Dependency* request : std::exchange(plugin_requests_, {})) {
        if (!request->version.required.empty()) model_.plugin_versions[request->name] = request->version.required;
        if (!request->is_constraint) applied.push_back(*request);
    }
    return applied;
}

// Without a dependency, it is the receiver of the `plugins` block.
Dsl::Result Dsl::plugin_request_member(const Value& self, const Access& access) {
    if (self.dependency) {
        if (access.calls({"version"})) self.dependency->version.required = interpreter_.text(access[0]);
        if (access.calls({"apply"})) self.dependency->is_constraint = interpreter_.truth(access[0]) == false;
        return self;
    }
    Dependency request;
    if (access.calls({"id", "alias", "kotlin"})) {
        Value given = interpreter_.plain(access[0]);
        if (given.dependency) request = *given.dependency;
        if (!given.dependency)
            request.name = (access.name == "kotlin" ? "org.jetbrains.kotlin." : "") + interpreter_.text(given);
    } else if (access.mode == Access::Read &&
               (is_core_plugin(access.name) || model_.plugin_scripts.contains(access.name))) {
        request.name = access.name;
    } else {
        return std::nullopt;
    }
    Value result = self;
    result.dependency = plugin_requests_.emplace_back(model_.keep(std::move(request)));
    return result;
}

// It has a name if it is that of the settings.
Dsl::Result Dsl::plugins_member(const Value& self, const Access& access) {
    Project& project = *self.project;
    Value target = object_value(self.text.empty() ? Role::Project : Role::Settings, &project);
    auto id = [&] { return access[0].is(Role::Type) ? access[0].text : interpreter_.text(access[0]); };
    if (access.calls({"from"})) {
        Value path = path_value(project, access[0]);
        if (path.kind == Value::File) run_script(path.text, target);
        if (path.kind != Value::File) doubt(target);
        return Value();
    }
    if (access.calls({"apply", "plugin"}) && !access.block()) {
        if (self.text.empty()) apply_plugin(target, id());
        return Value();
    }
    // What `withType` returns has the type as its one item.
    if (self.collection && access.calls({"configureEach", "all", "whenPluginAdded"})) {
        return plugins_member(self, {Access::Call, "withType", std::vector{self.collection->items[0], access[0]}});
    }
    if (!access.calls({"hasPlugin", "findPlugin", "withId", "withPlugin", "withType"})) return std::nullopt;
    bool is_applied = project.plugins.contains(plugin_id(id()));
    if (const Value* block = access.block()) {
        if (is_applied) return interpreter_.invoke(*block, Value());
        changed(self).plugin_blocks.emplace_back(plugin_id(id()), *block);
        return Value();
    }
    if (access.name == "withType") {
        Value matching = self;
        matching.collection = interpreter_.list({access[0]}).collection;
        return matching;
    }
    return is_applied || project.is_exact ? boolean_value(is_applied) : Value();
}

}  // namespace flowlens::gradle
