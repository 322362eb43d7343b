// The project itself, its files and properties, and the way from an object to the function of its role.
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analysis/project/gradle/dsl.h"

namespace flowlens::gradle {
namespace {

/// `myLib` for `my-lib`, as in `projects.myLib`.
std::string accessor_name(std::string_view name) {
    std::string accessor;
    for (const std::string& word : split_at(name, "-_")) accessor += accessor.empty() ? word : capitalized(word);
    return accessor;
}

/// The name of an extension that is asked for by its type.
std::string_view extension_name(std::string_view type) {
    if (is_one_of(type, {"JavaPluginExtension", "JavaPluginConvention"})) return "java";
    if (type == "SourceSetContainer") return "sourceSets";
    if (type == "VersionCatalogsExtension") return "versionCatalogs";
    if (type == "LibrariesForLibs") return "libs";
    if (type == "TestingExtension") return "testing";
    if (type == "ExtraPropertiesExtension") return "ext";
    if (type.ends_with("DependencyManagementExtension")) return "dependencyManagement";
    bool is_android = is_one_of(type, {"LibraryExtension", "ApplicationExtension", "BaseExtension", "CommonExtension"});
    return is_android ? "android" : type;
}

}  // namespace

std::optional<Value> Dsl::member(const Value& object, const Access& access) {
    switch (object.role) {
        case Role::Type: return type_member(object, access);
        case Role::Settings: return settings_member(object, access);
        case Role::Descriptor: return descriptor_member(object, access);
        case Role::Project: return project_member(object, access);
        case Role::ProjectAccessor:
            if (access.reads({"dependencyProject"})) return object_value(Role::Project, object.project);
            if (access.reads({"path"})) return text_value(object.project->path());
            interpreter_.spend(object.project->children.size() / 16);
            for (Project* child : object.project->children) {
                if (access.reads({accessor_name(child->name)})) return object_value(Role::ProjectAccessor, child);
            }
            if (!object.project->parent && access.reads({accessor_name(object.project->name)})) return object;
            return std::nullopt;
        case Role::FileTree: return file_tree_member(object, access);
        case Role::Plugins: return plugins_member(object, access);
        case Role::PluginRequest: return plugin_request_member(object, access);
        case Role::Repositories: return repositories_member(object, access);
        case Role::Catalogs: return catalogs_member(object, access);
        case Role::CatalogBuilder: return catalog_builder_member(object, access);
        case Role::CatalogAccessor: return catalog_accessor_member(object, access);
        case Role::Dependencies:
        case Role::Constraints: return dependencies_member(object, access);
        case Role::Dependency: return dependency_member(object, access);
        case Role::Request: return request_member(object, access);
        case Role::Substitution: return substitution_member(object, access);
        case Role::Management: return management_member(object, access);
        case Role::Configurations: return configurations_member(object, access);
        case Role::Configuration: return configuration_member(object, access);
        case Role::SourceSets: return source_sets_member(object, access);
        case Role::SourceSet: return source_set_member(object, access);
        case Role::SourceFolders: return source_folders_member(object, access);
        case Role::Suites: return suites_member(object, access);
        case Role::Suite: return suite_member(object, access);
        case Role::Tasks: return tasks_member(object, access);
        case Role::CompileTask: return compile_task_member(object, access);
        case Role::Java: return java_member(object, access);
        case Role::Android: return android_member(object, access);
        case Role::Flavors: return flavors_member(object, access);
    }
    return std::nullopt;
}

std::optional<Value> Dsl::plain_value(const Value& object) {
    auto elements = [&](Role role, const auto& by_name) {
        std::vector<Value> items;
        items.reserve(by_name.size());
        for (const auto& entry : by_name) items.push_back(object_value(role, object.project, entry.first));
        return interpreter_.list(std::move(items));
    };
    if (object.is(Role::Configurations)) return elements(Role::Configuration, object.project->configurations);
    if (object.is(Role::SourceSets)) return elements(Role::SourceSet, object.project->source_sets);
    if (object.is(Role::Suites)) return elements(Role::Suite, object.project->suites);
    if (object.is(Role::FileTree)) return files_in_tree(object);
    if (object.is(Role::SourceFolders)) return source_folders_member(object, {Access::Read, "srcDirs"});
    if (!object.is(Role::CatalogAccessor)) return std::nullopt;
    const ByName<Value>& catalog = object.project->settings->catalog;
    auto found = catalog.find(object.text);
    return found == catalog.end() ? Value() : found->second;
}

// A script may reach into the projects below its own.
void Dsl::doubt(const Value& object) {
    if (object.is(Role::Settings) || object.is(Role::Descriptor)) {
        object.project->settings->has_all_projects = false;
    } else if (object.project) {
        for (Project* project : object.project->tree()) project->is_exact = false;
    }
}

Project& Dsl::changed(const Value& object) {
    object.project->is_exact &= !interpreter_.is_uncertain();
    return *object.project;
}

std::string Dsl::certain_text(const Value& value) {
    return interpreter_.text(interpreter_.is_uncertain() ? Value() : value);
}

Value Dsl::path_value(const Project& project, const Value& written) {
    std::string text = interpreter_.text(written);
    if (text.starts_with("file:")) {
        text = absl::StrReplaceAll(text.substr(text.starts_with("file://") ? 7 : 5), {{"%20", " "}});
    }
    if (!is_known(text) || text.find("://") != std::string::npos) return {};
    interpreter_.spend(4);
    return file_value(resolve_path(project.folder, text));
}

Value Dsl::projects_value(Role role, const std::vector<Project*>& projects) {
    std::vector<Value> items;
    items.reserve(projects.size());
    for (Project* project : projects) items.push_back(object_value(role, project));
    return interpreter_.list(std::move(items));
}

// What settings and projects both have. Their services, such as `layout`, are the same object with a name.
Dsl::Result Dsl::script_member(const Value& self, const Access& access) {
    Project& project = *self.project;
    if (access.reads({"layout", "providers", "extensions"})) return object_value(self.role, &project, "service");
    if (access.reads({"settingsDirectory", "rootDir"})) return file_value(project.settings->folder);
    if (access.reads({"gradle"})) return object_value(Role::Settings, project.settings->root, "gradle");
    if (access.reads({"repositories"})) return object_value(Role::Repositories, &project);
    if (access.calls({"file", "uri", "File", "mkdir"})) {
        Value path = path_value(project, access[0]);
        return access.arguments.size() < 2 ? path
                                           : interpreter_.access(path, {Access::Call, "resolve", {&access[1], 1}});
    }
    if (access.calls({"environmentVariable", "systemProperty"})) {
        return type_member(
            object_value(Role::Type, nullptr, "System"),
            {Access::Call, access.name == "systemProperty" ? "getProperty" : "getenv", access.arguments});
    }
    if (access.calls({"property", "findProperty", "gradleProperty", "getProperty", "hasProperty"})) {
        std::string name = interpreter_.text(access[0]);
        if (!is_known(name)) return Value();
        Result found;
        if (const Value* extra = project.find_property(name)) {
            found = *extra;
        } else if (self.is(Role::Settings) || is_one_of(name, {"name", "group", "version", "projectDir", "buildDir"}) ||
                   (name == "sourceSets" && project.compiles_java) || (name == "android" && project.is_android)) {
            found = member(self, {Access::Read, name});
        }
        return access.name == "hasProperty" ? boolean_value(found.has_value()) : found.value_or(null_value());
    }
    if (access.calls({"apply"})) {
        Value plugins = object_value(Role::Plugins, &project, self.is(Role::Settings) ? "settings" : "");
        if (access.block()) return interpreter_.configure(plugins, access);
        const Value* script = access.named("from");
        const Value* plugin = access.named("plugin");
        return plugins_member(plugins, {Access::Call,
                                        script ? "from" : "apply",
                                        {script   ? script
                                         : plugin ? plugin
                                                  : &access[0],
                                         1}});
    }
    return std::nullopt;
}

Dsl::Result Dsl::project_property(const Value& self, std::string_view name) {
    static const ByName<Role> parts{{"dependencies", Role::Dependencies},
                                    {"configurations", Role::Configurations},
                                    {"sourceSets", Role::SourceSets},
                                    {"tasks", Role::Tasks},
                                    {"java", Role::Java},
                                    {"android", Role::Android},
                                    {"testing", Role::Suites},
                                    {"plugins", Role::Plugins},
                                    {"pluginManager", Role::Plugins},
                                    {"versionCatalogs", Role::Catalogs},
                                    {"dependencyManagement", Role::Management}};
    Project& project = *self.project;
    if (auto part = parts.find(name); part != parts.end()) return object_value(part->second, &project);
    if (is_one_of(name, {"project", "buildscript"})) return self;
    if (name == "rootProject") return object_value(Role::Project, project.settings->root);
    if (name == "projects") return object_value(Role::ProjectAccessor, project.settings->root);
    if (name == "parent") return project.parent ? object_value(Role::Project, project.parent) : null_value();
    if (name == "name") return text_value(project.name);
    if (name == "path") return text_value(project.path());
    if (name == "group") return text_value(project.group);
    if (name == "version") return text_value(project.version);
    if (name == "projectDir" || name == "projectDirectory") return file_value(project.folder);
    if (name == "buildDir" || name == "buildDirectory") return file_value(project.output_folder());
    if (name == "buildFile")
        return file_value(project.script.empty() ? project.folder + "/build.gradle" : project.script);
    if (name == "sourceCompatibility") return java_member(self, {Access::Read, name});
    if (is_one_of(name, {"ext", "extra", "extraProperties"}))
        return Value{.kind = Value::Map, .collection = &project.extra};
    if (name == "properties") {
        Value all = interpreter_.map();
        for (const Project* owner = &project; owner; owner = owner->parent) {
            interpreter_.spend(owner->extra.keys.size());
            // The first entry of a name counts.
            all.collection->keys.insert(all.collection->keys.end(), owner->extra.keys.begin(), owner->extra.keys.end());
            all.collection->items.insert(all.collection->items.end(), owner->extra.items.begin(),
                                         owner->extra.items.end());
        }
        return all;
    }
    if (name == "allprojects" || name == "subprojects") {
        std::vector<Project*> tree = project.tree();
        if (name == "subprojects") tree.erase(tree.begin());
        return projects_value(Role::Project, tree);
    }
    if (std::string set = compiled_source_set(name); !set.empty())
        return object_value(Role::CompileTask, &project, set);
    interpreter_.spend(project.settings->root->extra.keys.size() / 64);
    if (const Value* extra = project.find_property(name)) return *extra;
    return catalog_accessor_member(object_value(Role::CatalogAccessor, &project), {Access::Read, name});
}

Dsl::Result Dsl::project_method(const Value& self, const Access& access) {
    Project& project = *self.project;
    if (access.calls({"project", "findProject", "evaluationDependsOn"})) {
        const Value* path = access.named("path");
        const Value* configuration = access.named("configuration");
        if (access[0].kind == Value::Map && !path) path = &access[1];
        if (access[0].kind == Value::Text && access[1].kind == Value::Text) configuration = &access[1];
        std::string written = access.arguments.empty() ? "" : interpreter_.text(path ? *path : access[0]);
        interpreter_.spend(project.settings->root->children.size() / 256);
        Project* other = find_project(project, written);
        if (!other) return access.name == "findProject" && is_known(written) ? null_value() : Value();
        if (access.name == "evaluationDependsOn") evaluate_project(*other);
        if (!configuration) return interpreter_.configure(object_value(Role::Project, other), access);
        return dependency_value(
            &project, {.kind = Dependency::OnProject, .name = interpreter_.text(*configuration), .project = other});
    }
    if (access.calls({"evaluationDependsOnChildren"})) {
        for (Project* child : project.children) evaluate_project(*child);
        return interpreter_.spend(project.children.size()), Value();
    }
    if (access.calls({"the", "getByType", "findByType", "getByName", "findByName"}) ||
        (access.calls({"configure"}) && (access[0].is(Role::Type) || access[0].kind == Value::Text))) {
        Result extension = project_property(self, extension_name(access[0].text));
        return interpreter_.configure(extension.value_or(Value()), access);
    }
    if (access.calls({"allprojects", "subprojects", "configure"}) && access.block()) {
        Value targets = access.name == "configure" ? access[0] : *project_property(self, access.name);
        for (const Value& target : interpreter_.flatten({&targets, 1})) interpreter_.configure(target, access);
        return Value();
    }
    if (access.calls({"afterEvaluate"}) && access.block()) {
        return changed(self).late_blocks.emplace_back(*access.block(), self), Value();
    }
    if (access.calls({"plugins"}) && access.block()) {
        for (const Dependency& request : plugin_requests(self, access)) apply_plugin(self, request.name);
        return Value();
    }
    if (access.calls({"kotlin"}) && access.block()) {
        return interpreter_.configure(object_value(Role::Java, &project, "kotlin"), access);
    }
    if (access.calls({"provider"})) return interpreter_.invoke(access[0], Value());
    if (access.calls({"files"})) {
        std::vector<Value> items = interpreter_.flatten(access.without_block());
        for (Value& item : items) {
            if (item.kind == Value::Text) item = path_value(project, item);
        }
        return interpreter_.list(std::move(items));
    }
    if (access.calls({"fileTree"})) {
        Value tree = object_value(Role::FileTree, &project);
        tree.collection = interpreter_.map().collection;
        const Value* folder = access.named("dir");
        tree.text = path_value(project, folder ? *folder : access[0]).text;
        for (const char* key : {"include", "includes", "exclude", "excludes"}) {
            if (const Value* patterns = access.named(key)) file_tree_member(tree, {Access::Write, key, {patterns, 1}});
        }
        return interpreter_.configure(tree, access);
    }
    if (access.calls({"setProperty"})) {
        std::string name = interpreter_.text(access[0]);
        return project_member(self, {Access::Write, name, {&access[1], 1}, true});
    }
    return std::nullopt;
}

Dsl::Result Dsl::project_member(const Value& self, const Access& access) {
    Project& project = *self.project;
    if (Result result = script_member(self, access)) return result;
    if (access.mode == Access::Read) return project_property(self, access.name);
    if (access.mode == Access::Call) {
        if (Result result = project_method(self, access)) return result;
        // A function that is not known may declare anything.
        if (access.is_last_resort && self.text.empty() && !access.block() && !is_capitalized(access.name) &&
            !is_one_of(access.name, {"description", "defaultTasks", "delete", "zipTree", "tarTree", "relativePath",
                                     "targetCompatibility", "archivesBaseName", "mainClassName", "creating"})) {
            project.is_exact = false;
        }
        return std::nullopt;
    }
    if (access.writes({"group", "version"})) {
        (access.name == "group" ? project.group : project.version) = certain_text(access[0]);
    } else if (access.writes({"buildDir", "buildDirectory"})) {
        project.build_folder = path_value(project, access[0]).text;
    } else if (access.writes({"sourceCompatibility"})) {
        return java_member(self, access);
    } else if (access.is_last_resort || project.extra.find(access.name)) {
        interpreter_.access(*project_property(self, "ext"), access);
    } else {
        return std::nullopt;
    }
    return Value();
}

Dsl::Result Dsl::type_member(const Value& self, const Access& access) {
    const std::string& type = self.text;
    if (type == "JavaVersion" && access.mode == Access::Read && access.name.starts_with("VERSION_")) {
        return text_value(absl::StrReplaceAll(std::string(access.name.substr(8)), {{"_", "."}}));
    }
    if (type == "JavaVersion" && access.calls({"current"}) && environment_.jdk_release > 0) {
        return text_value(fmt::format("{}{}", environment_.jdk_release <= 8 ? "1." : "", environment_.jdk_release));
    }
    if (is_one_of(type, {"JavaVersion", "JavaLanguageVersion", "Integer", "String"}) &&
        access.calls({"of", "toVersion", "parseInt", "valueOf"})) {
        return interpreter_.plain(access[0]);
    }
    if (type == "StandardCharsets" && access.mode == Access::Read) {
        return text_value(absl::StrReplaceAll(std::string(access.name), {{"_", "-"}}));
    }
    if (type == "SourceSet" && access.reads({"MAIN_SOURCE_SET_NAME", "TEST_SOURCE_SET_NAME"})) {
        return text_value(access.name.starts_with("MAIN") ? "main" : "test");
    }
    if (type == "SpringBootPlugin" && access.reads({"BOM_COORDINATES"})) {
        auto version = model_.plugin_versions.try_emplace(std::string(spring_boot_plugin), 1, unknown_part).first;
        return text_value(fmt::format("{}:spring-boot-dependencies:{}", spring_boot_plugin, version->second));
    }
    if (type == "System" && access.calls({"getenv", "getProperty"}) && access[0].kind == Value::Text) {
        const std::string& name = access[0].text;
        if (access.name == "getenv") {
            std::string value = environment_.variable(name.c_str());
            return value.empty() ? null_value() : text_value(value);
        }
        if (name == "user.home") return text_value(environment_.home);
        if (is_one_of(split_at(name, ".")[0], {"java", "os", "user", "file", "sun"})) return Value();
        return access.arguments.size() > 1 ? access[1] : null_value();
    }
    if (access.mode != Access::Read) return std::nullopt;
    if (is_capitalized(access.name) || !is_capitalized(type)) {
        return object_value(Role::Type, nullptr, std::string(access.name));
    }
    return access.name == "java" ? self : Value();
}

Dsl::Result Dsl::container_member(const Value& self, const Access& access, bool has_element,
                                  absl::FunctionRef<Value(const std::string&)> element) {
    // `add` is what the parser makes of Kotlin's `"name" { }`.
    if (access.calls({"create", "register", "maybeCreate", "named", "getByName", "findByName", "getAt", "add"})) {
        std::string name = interpreter_.text(access[0]);
        if (is_known(name)) return interpreter_.configure(element(name), access);
        self.project->is_exact = false;
        return Value();
    }
    if (access.calls({"all", "configureEach", "whenObjectAdded"}) && access.block()) {
        return changed(self).late_blocks.emplace_back(*access.block(), self), Value();
    }
    if (access.reads({"all"})) return interpreter_.plain(self);
    if (access.reads({"names", "asMap"})) return Value();
    bool names_element = access.mode == Access::Read || (access.mode == Access::Call && access.block());
    if (!names_element || (!has_element && !access.is_last_resort)) return std::nullopt;
    return interpreter_.configure(element(std::string(access.name)), access);
}

}  // namespace flowlens::gradle
