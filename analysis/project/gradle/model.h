// What the scripts of a build declare, before any dependency is resolved.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/project/gradle/value.h"

namespace flowlens::gradle {

template <class T>
using ByName = std::map<std::string, T, std::less<>>;

/// Each may be one version, a range or a prefix such as `1.+`.
struct VersionRequest {
    std::string required;
    std::string preferred;
    std::vector<std::string> rejected;
    bool is_strict = false;
};

/// A part that is empty or `*` matches anything.
struct Exclusion {
    std::string group;
    std::string name;
    auto operator<=>(const Exclusion&) const = default;
};

/// Anything that can be put on a class path.
struct Dependency {
    enum Kind : uint8_t { Unknown, Module, OnProject, Output, File, Configuration };

    Kind kind = Unknown;
    std::string group;
    /// That of the module; of the source set or the configuration of `project`; or the file's path. On a project, it
    /// is the configuration that is asked for, if any.
    std::string name;
    VersionRequest version;
    Project* project = nullptr;
    std::string classifier;
    std::string extension;
    std::vector<Exclusion> exclusions;
    bool wants_test_fixtures = false;
    bool is_platform = false;
    /// It only has a say in the version.
    bool is_constraint = false;
    bool is_forced = false;
    bool is_transitive = true;

    /// `group:name`.
    std::string module() const { return group + ":" + name; }
};

/// From `group:name:version:classifier@extension`. Its kind is Unknown if the text names no module.
Dependency parse_coordinates(std::string_view text);
/// From a version, or `strict!!preferred`.
VersionRequest parse_version_request(std::string_view text);

struct Configuration {
    std::vector<const Dependency*> dependencies;
    std::vector<std::string> parents;
    std::vector<Exclusion> exclusions;
    /// These three are its resolution strategy, which is not inherited.
    ByName<std::string> forced_versions;
    std::vector<std::pair<const Dependency*, const Dependency*>> substitutions;
    std::vector<Value> rules;
    bool is_transitive = true;
};

struct DeclaredSourceSet {
    std::vector<std::string> roots;
    std::vector<const Dependency*> compile_classpath;
};

/// What is set on the compiler's task for one source set, or for all if `source_set` is empty.
struct CompilerOption {
    enum Kind : uint8_t { Release, Source, Encoding };
    Kind kind;
    std::string source_set;
    std::string value;
};

/// What Spring's dependency management plugin is told.
struct Management {
    /// A later one overrides an earlier one.
    std::vector<const Dependency*> boms;
    ByName<std::string> versions;
    ByName<std::string> bom_properties;
};

struct Settings;

struct Project {
    Settings* settings = nullptr;
    Project* parent = nullptr;
    std::vector<Project*> children;
    std::string name;
    std::string folder;
    /// Empty until a script sets it.
    std::string build_folder;
    /// Its name, until the settings have been read. Then it is the path, or empty if there is no script.
    std::string script;
    std::string group;
    std::string version = "unspecified";
    /// `ext`, with the entries of gradle.properties.
    Collection extra;
    std::set<std::string, std::less<>> plugins;
    ByName<Configuration> configurations;
    ByName<DeclaredSourceSet> source_sets;
    /// The coordinates of each test suite's framework. The suite `test` has none until it is given one.
    ByName<std::string> suites{{"test", ""}};
    std::vector<CompilerOption> compiler_options;
    ByName<Collection> compiler_arguments;
    std::string source_compatibility;
    std::string toolchain;
    std::string android_platform;
    std::string android_flavor;
    Management management;
    /// Blocks that wait for a plugin, by its id, and those that wait for the end of the script.
    std::vector<std::pair<std::string, Value>> plugin_blocks;
    std::vector<std::pair<Value, Value>> late_blocks;
    bool compiles_java = false;
    bool is_android = false;
    bool makes_plugins = false;
    bool is_evaluated = false;
    /// False once a script does something to it that could not be followed.
    bool is_exact = true;

    /// `:a:b`.
    std::string path() const;
    std::string output_folder() const { return build_folder.empty() ? folder + "/build" : build_folder; }
    /// Itself and all below it, parents first.
    std::vector<Project*> tree();
    /// An extra property of it or of a project above it.
    Value* find_property(std::string_view property);
    /// The configuration and all that it extends.
    std::vector<const Configuration*> hierarchy(const std::string& configuration) const;
};

/// One build: the main one, or one that is included.
struct Settings {
    std::string folder;
    Project* root = nullptr;
    /// From the gradle.properties of the build and of the user.
    ByName<std::string> properties;
    Collection extra;
    /// The entries of all version catalogs, by their accessors: `libs.versions.junit`.
    ByName<Value> catalog;
    std::vector<std::string> included_folders;
    /// From `gradle.beforeProject` and the like.
    std::vector<Value> project_blocks;
    bool is_build_src = false;
    /// Whether the settings script has ended.
    bool is_read = false;
    bool has_all_projects = true;
};

struct Model {
    /// The main build comes first.
    std::deque<Settings> builds;
    std::deque<Project> projects;
    std::deque<Dependency> dependencies;
    ByName<std::string> plugin_versions;
    /// The paths of the convention plugins, by their ids.
    ByName<std::string> plugin_scripts;
    /// The repositories that are folders: in Maven's layout, and flat.
    std::vector<std::string> maven_folders;
    std::vector<std::string> flat_folders;
    /// The projects of included builds that stand in for modules, by `group:name`.
    ByName<Project*> stand_ins;
    bool uses_maven_local = false;

    Dependency* keep(Dependency dependency) { return &dependencies.emplace_back(std::move(dependency)); }
    /// Adds it with its configurations, unless it is there.
    DeclaredSourceSet& source_set(Project& project, const std::string& name);
    /// Lets a source set see `main`, and have its libraries.
    void add_test_set(Project& project, const std::string& name);
};

/// `api` for `main`, and `testApi` for `test`.
std::string configuration_name(std::string_view source_set, const std::string& base);

/// By a path that is absolute, or relative to `from`. Null if there is none.
Project* find_project(Project& from, std::string_view path);

}  // namespace flowlens::gradle
