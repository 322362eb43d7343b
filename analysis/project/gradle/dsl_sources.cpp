// Source sets, test suites, and what the compiler is told, also in Android's blocks.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analysis/project/gradle/dsl.h"

namespace flowlens::gradle {

std::string compiled_source_set(std::string_view task) {
    if (task.size() < 11 || !task.starts_with("compile") || !task.ends_with("Java")) return {};
    return task.size() == 11 ? "main" : uncapitalized(std::string(task.substr(7, task.size() - 11)));
}

void Dsl::add_roots(const Value& self, std::span<const Value> folders) {
    Project& project = changed(self);
    for (const Value& folder : interpreter_.flatten(folders)) {
        Value path = path_value(project, folder);
        std::vector<std::string>& roots = model_.source_set(project, self.text).roots;
        interpreter_.spend(roots.size() / 16);
        if (path.kind == Value::File) add_once(roots, path.text);
        project.is_exact &= path.kind == Value::File;
    }
}

Dsl::Result Dsl::source_sets_member(const Value& self, const Access& access) {
    Project& project = *self.project;
    return container_member(self, access, project.source_sets.contains(access.name), [&](const std::string& name) {
        if (!project.source_sets.contains(name)) interpreter_.spend(200 + name.size() * 2);
        model_.source_set(project, name);
        return object_value(Role::SourceSet, &project, name);
    });
}

Dsl::Result Dsl::source_set_member(const Value& self, const Access& access) {
    Project& project = *self.project;
    DeclaredSourceSet& set = model_.source_set(project, self.text);
    Dependency output{.kind = Dependency::Output, .name = self.text, .project = &project};
    if (access.reads({"name"})) return text_value(self.text);
    if (access.reads({"java", "allJava"})) return object_value(Role::SourceFolders, &project, self.text);
    if (access.reads({"output"})) return dependency_value(&project, output);
    if (access.reads({"compileClasspath"})) {
        std::vector<Value> parts;
        parts.reserve(set.compile_classpath.size());
        for (const Dependency* part : set.compile_classpath) parts.push_back(dependency_value(&project, *part));
        return interpreter_.list(std::move(parts));
    }
    if (access.reads({"runtimeClasspath"})) {
        std::vector<Value> parts{dependency_value(&project, output)};
        for (const Dependency* part : set.compile_classpath) {
            if (part->kind == Dependency::Output) parts.push_back(dependency_value(&project, *part));
        }
        parts.push_back(object_value(Role::Configuration, &project, configuration_name(self.text, "runtimeClasspath")));
        return interpreter_.list(std::move(parts));
    }
    if (access.writes({"compileClasspath"})) {
        std::vector<const Dependency*> parts = to_dependencies(access.arguments);
        model_.source_set(changed(self), self.text).compile_classpath = std::move(parts);
        return self;
    }
    if (access.mode == Access::Read && access.name.ends_with("ConfigurationName")) {
        return text_value(configuration_name(self.text, std::string(access.name.substr(0, access.name.size() - 17))));
    }
    if (access.reads({"compileJavaTaskName"})) {
        return text_value("compile" + capitalized(configuration_name(self.text, "java")));
    }
    if (access.calls({"setRoot"}) || access.writes({"root"})) {
        Value root = text_value(interpreter_.text(access[0]) + "/java");
        return source_folders_member(self, {Access::Write, "srcDirs", {&root, 1}});
    }
    // Groovy's and Scala's compilers take the Java files in their folders too.
    if (access.reads({"groovy", "scala"})) {
        Value folders = object_value(Role::SourceFolders, &project, self.text);
        folders.collection = interpreter_.map().collection;
        return folders;
    }
    bool is_other_kind = is_one_of(access.name, {"resources", "kotlin", "proto", "antlr", "res", "assets", "jniLibs",
                                                 "manifest", "aidl", "runtimeClasspath"});
    return is_other_kind ? Result(Value()) : std::nullopt;
}

// Those of another language have a collection. They add to Java's folders, and do not replace them.
Dsl::Result Dsl::source_folders_member(const Value& self, const Access& access) {
    std::vector<std::string>& roots = model_.source_set(*self.project, self.text).roots;
    if (access.reads({"srcDirs", "sourceDirectories"})) {
        std::vector<Value> folders;
        folders.reserve(roots.size());
        for (const std::string& root : roots) folders.push_back(file_value(root));
        return interpreter_.list(std::move(folders));
    }
    if (access.writes({"srcDirs"})) {
        if (!self.collection && !interpreter_.is_uncertain()) roots.clear();
    } else if (!access.calls({"srcDir", "srcDirs"})) {
        return std::nullopt;
    }
    add_roots(self, access.arguments);
    return self;
}

Dsl::Result Dsl::suites_member(const Value& self, const Access& access) {
    Project& project = *self.project;
    if (access.reads({"suites"})) return self;
    if (access.calls({"withType"}) && !access.block()) return self;
    if (access.calls({"withType", "all", "configureEach"})) {
        return container_member(self, {Access::Call, "all", access.arguments}, false, [](auto&) { return Value(); });
    }
    return container_member(self, access, project.suites.contains(access.name), [&](const std::string& name) {
        if (project.suites.emplace(name, "org.junit.jupiter:junit-jupiter:+").second) {
            interpreter_.spend(200 + name.size() * 2);
        }
        model_.source_set(project, name);
        return object_value(Role::Suite, &project, name);
    });
}

Dsl::Result Dsl::suite_member(const Value& self, const Access& access) {
    if (access.reads({"dependencies"})) return object_value(Role::Dependencies, self.project, self.text);
    if (access.reads({"sources"})) return object_value(Role::SourceSet, self.project, self.text);
    if (access.reads({"name"})) return text_value(self.text);
    static const ByName<std::string> frameworks{{"useJUnit", "junit:junit"},
                                                {"useJUnitJupiter", "org.junit.jupiter:junit-jupiter"},
                                                {"useTestNG", "org.testng:testng"},
                                                {"useSpock", "org.spockframework:spock-core"}};
    auto framework = frameworks.find(access.name);
    if (access.mode != Access::Call || framework == frameworks.end()) return std::nullopt;
    changed(self).suites[self.text] =
        framework->second + ":" + (access.arguments.empty() ? "+" : interpreter_.text(access[0]));
    return Value();
}

// The blocks of other tasks are of no account, whatever they name.
Dsl::Result Dsl::tasks_member(const Value& self, const Access& access) {
    bool is_by_name = access.calls({"named", "getByName", "findByName", "getAt", "add"});
    std::string set = compiled_source_set(is_by_name ? interpreter_.text(access[0]) : std::string(access.name));
    if (!set.empty() || (access.calls({"withType"}) && is_one_of(access[0].text, {"JavaCompile", "AbstractCompile"}))) {
        return interpreter_.configure(object_value(Role::CompileTask, self.project, is_known(set) ? set : "?"), access);
    }
    if (access.calls({"invoke"})) return std::nullopt;
    return is_by_name || access.is_last_resort ? Result(Value()) : std::nullopt;
}

// It is also its own `options`.
Dsl::Result Dsl::compile_task_member(const Value& self, const Access& access) {
    Project& project = *self.project;
    if (access.reads({"options"})) return self;
    if (access.reads({"name"})) return Value();
    if (access.calls({"configureEach", "all", "each", "forEach"})) return interpreter_.configure(self, access);
    if (access.reads({"compilerArgs"})) {
        return Value{.kind = Value::List, .collection = &project.compiler_arguments[self.text]};
    }
    if (access.writes({"compilerArgs"})) {
        std::vector<Value> items = interpreter_.flatten(access.arguments);
        if (interpreter_.is_uncertain()) items.emplace_back();
        project.compiler_arguments[self.text].items = std::move(items);
    } else if (access.writes({"release", "sourceCompatibility", "encoding"})) {
        CompilerOption::Kind kind = access.name == "release"    ? CompilerOption::Release
                                    : access.name == "encoding" ? CompilerOption::Encoding
                                                                : CompilerOption::Source;
        project.compiler_options.push_back({kind, self.text, certain_text(access[0])});
    } else if (access.writes({"source", "classpath"})) {
        project.is_exact = false;
    } else {
        return std::nullopt;
    }
    return Value();
}

// It is also its own `toolchain`, Android's `compileOptions`, and with a name the block `kotlin`.
Dsl::Result Dsl::java_member(const Value& self, const Access& access) {
    Project& project = *self.project;
    if (access.reads({"toolchain", "jvmToolchain"})) return self;
    if (access.reads({"sourceCompatibility"})) {
        return project.source_compatibility.empty() ? Value() : text_value(project.source_compatibility);
    }
    if (access.writes({"sourceCompatibility"})) {
        project.source_compatibility = certain_text(access[0]);
    } else if (access.writes({"languageVersion", "jvmToolchain"})) {
        project.toolchain = certain_text(access[0]);
    } else if (access.writes({"encoding"})) {
        return compile_task_member(object_value(Role::CompileTask, &project), access);
    } else if (self.text != "kotlin" || access.name != "sourceSets") {
        return std::nullopt;
    }
    return Value();
}

Dsl::Result Dsl::android_member(const Value& self, const Access& access) {
    if (access.reads({"compileOptions"})) return object_value(Role::Java, self.project);
    if (access.reads({"productFlavors"})) return object_value(Role::Flavors, self.project);
    if (access.calls({"compileSdk"}) && access.block()) return interpreter_.configure(self, access);
    // The block of `compileSdk` says `version = release(36)`.
    if (access.calls({"release"})) return access[0];
    if (!access.writes({"compileSdk", "compileSdkVersion", "compileSdkPreview", "version"})) return std::nullopt;
    std::string level = interpreter_.text(access[0]);
    self.project->android_platform = level.starts_with("android-") ? level : "android-" + level;
    return Value();
}

// As in Android Studio, one variant is read: `debug` of the first flavor.
Dsl::Result Dsl::flavors_member(const Value& self, const Access& access) {
    return container_member(self, access, false, [&](const std::string& name) {
        if (self.project->android_flavor.empty()) self.project->android_flavor = name;
        return Value();
    });
}

}  // namespace flowlens::gradle
