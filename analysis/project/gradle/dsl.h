// Gradle's objects as scripts see them. Each role has one function, which records in the Model what a script declares.
// They are in dsl_*.cpp, by topic.
#pragma once

#include <absl/functional/function_ref.h>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/project/build_files.h"
#include "analysis/project/gradle/data_files.h"
#include "analysis/project/gradle/interpreter.h"
#include "analysis/project/gradle/model.h"
#include "analysis/project/project.h"

namespace flowlens::gradle {

inline constexpr std::string_view spring_boot_plugin = "org.springframework.boot";
inline constexpr std::string_view spring_management_plugin = "io.spring.dependency-management";

std::string gradle_home(const BuildEnvironment& environment);

class Dsl final : public Host {
public:
    Dsl(Model& model, BuildFiles& files, const BuildEnvironment& environment)
        : model_(model), files_(files), environment_(environment), interpreter_(*this, files) {}

    /// Fills the model from the build in a folder, and from those that it includes.
    void evaluate(const std::string& folder);
    /// Lets a block of `eachDependency` change a request.
    void apply_rule(const Value& rule, Project& project, Dependency& request);

    std::optional<Value> member(const Value& object, const Access& access) override;
    std::optional<Value> plain_value(const Value& object) override;
    void doubt(const Value& object) override;

private:
    using Result = std::optional<Value>;

    // dsl_settings.cpp
    void read_settings(const std::string& folder, bool is_build_src);
    void include_optional(Settings& settings, const ScriptNode& node);
    void find_plugins(Settings& settings);
    void evaluate_project(Project& project);
    /// Null if it is absent or broken.
    const Script* script(const std::string& path);
    void run_script(const std::string& path, const Value& target);
    std::string script_in(const std::string& folder, const char* stem);
    Project* include(Settings& settings, const std::string& path);
    Result settings_member(const Value& self, const Access& access);
    Result descriptor_member(const Value& self, const Access& access);

    // dsl_project.cpp
    /// To be called on each change to a project.
    Project& changed(const Value& object);
    /// The text, which is unknown if the code may not run.
    std::string certain_text(const Value& value);
    Value path_value(const Project& project, const Value& written);
    Value projects_value(Role role, const std::vector<Project*>& projects);
    Result script_member(const Value& self, const Access& access);
    Result project_member(const Value& self, const Access& access);
    Result project_property(const Value& self, std::string_view name);
    Result project_method(const Value& self, const Access& access);
    Result type_member(const Value& self, const Access& access);
    Result container_member(const Value& self, const Access& access, bool has_element,
                            absl::FunctionRef<Value(const std::string&)> element);

    // dsl_file_trees.cpp
    Result file_tree_member(const Value& self, const Access& access);
    Value files_in_tree(const Value& tree);

    // dsl_plugins.cpp
    void apply_plugin(const Value& target, const std::string& written);
    void apply_core_plugin(Project& project, const std::string& id);
    std::vector<Dependency> plugin_requests(const Value& self, const Access& access);
    Result plugins_member(const Value& self, const Access& access);
    Result plugin_request_member(const Value& self, const Access& access);

    // dsl_catalogs.cpp
    void add_catalog(Project& root, const std::string& name, const Catalog& catalog);
    Result catalogs_member(const Value& self, const Access& access);
    Result catalog_builder_member(const Value& self, const Access& access);
    Result catalog_accessor_member(const Value& self, const Access& access);

    // dsl_dependencies.cpp
    Value dependency_value(Project* project, Dependency dependency);
    Dependency to_dependency(const Value& notation);
    std::vector<const Dependency*> to_dependencies(std::span<const Value> notations);
    Value add_dependencies(const Value& self, const std::string& configuration, const Access& access);
    Exclusion exclusion(const Access& access);
    Result dependencies_member(const Value& self, const Access& access);
    Result dependency_member(const Value& self, const Access& access);
    Result request_member(const Value& self, const Access& access);
    Result configurations_member(const Value& self, const Access& access);
    Result configuration_member(const Value& self, const Access& access);
    Result substitution_member(const Value& self, const Access& access);
    Result management_member(const Value& self, const Access& access);
    Result repositories_member(const Value& self, const Access& access);

    // dsl_sources.cpp
    void add_roots(const Value& self, std::span<const Value> folders);
    Result source_sets_member(const Value& self, const Access& access);
    Result source_set_member(const Value& self, const Access& access);
    Result source_folders_member(const Value& self, const Access& access);
    Result suites_member(const Value& self, const Access& access);
    Result suite_member(const Value& self, const Access& access);
    Result tasks_member(const Value& self, const Access& access);
    Result compile_task_member(const Value& self, const Access& access);
    Result java_member(const Value& self, const Access& access);
    Result android_member(const Value& self, const Access& access);
    Result flavors_member(const Value& self, const Access& access);

    Model& model_;
    BuildFiles& files_;
    const BuildEnvironment& environment_;
    ByName<std::unique_ptr<Script>> scripts_;
    Interpreter interpreter_;
    /// Those of the `plugins` block that is being read. One that is not to be applied is a constraint.
    std::vector<Dependency*> plugin_requests_;
    /// The catalog that a settings script is building.
    Catalog built_catalog_;
};

/// The source set that a task such as `compileTestJava` compiles; empty for any other name.
std::string compiled_source_set(std::string_view task);

}  // namespace flowlens::gradle
