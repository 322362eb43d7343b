#include "analysis/project/gradle/model.h"

#include <fmt/format.h>

#include <algorithm>

namespace flowlens::gradle {

VersionRequest parse_version_request(std::string_view text) {
    size_t mark = text.find("!!");
    if (mark == std::string_view::npos) return {.required = std::string(text)};
    return {.required = std::string(text.substr(0, mark)),
            .preferred = std::string(text.substr(mark + 2)),
            .is_strict = true};
}

Dependency parse_coordinates(std::string_view text) {
    std::vector<std::string> halves = split_at(trimmed(text), "@");
    std::vector<std::string> parts = split_at(halves[0], ":");
    if (parts.size() < 2 || !is_known(parts[0]) || !is_known(parts[1])) return {};
    parts.resize(4);
    // With an extension, it asks for that one file alone.
    return {.kind = Dependency::Module,
            .group = parts[0],
            .name = parts[1],
            .version = parse_version_request(parts[2]),
            .classifier = parts[3],
            .extension = halves.size() > 1 ? halves[1] : "",
            .is_transitive = halves.size() == 1};
}

std::string Project::path() const {
    if (!parent) return ":";
    return fmt::format("{}:{}", parent->parent ? parent->path() : "", name);
}

std::vector<Project*> Project::tree() {
    std::vector<Project*> all{this};
    for (size_t at = 0; at < all.size(); ++at) {
        const std::vector<Project*>& below = all[at]->children;
        all.insert(all.end(), below.begin(), below.end());
    }
    return all;
}

Value* Project::find_property(std::string_view property) {
    Value* own = extra.find(property);
    return own || !parent ? own : parent->find_property(property);
}

std::vector<const Configuration*> Project::hierarchy(const std::string& configuration) const {
    std::vector<const Configuration*> all;
    std::set<std::string_view> seen;
    for (std::vector<std::string_view> unvisited{configuration}; !unvisited.empty();) {
        auto found = configurations.find(unvisited.back());
        unvisited.pop_back();
        if (found == configurations.end() || !seen.insert(found->first).second) continue;
        all.push_back(&found->second);
        unvisited.insert(unvisited.end(), found->second.parents.rbegin(), found->second.parents.rend());
    }
    return all;
}

std::string configuration_name(std::string_view source_set, const std::string& base) {
    return source_set == "main" ? base : std::string(source_set) + capitalized(base);
}

DeclaredSourceSet& Model::source_set(Project& project, const std::string& name) {
    auto [entry, is_new] = project.source_sets.try_emplace(name);
    DeclaredSourceSet& set = entry->second;
    if (!is_new) return set;
    set.roots = {fmt::format("{}/src/{}/java", project.folder, name)};
    set.compile_classpath = {keep({.kind = Dependency::Configuration,
                                   .name = configuration_name(name, "compileClasspath"),
                                   .project = &project})};
    auto extend = [&](const char* child, std::initializer_list<const char*> parents) {
        for (const char* parent : parents) {
            project.configurations.try_emplace(configuration_name(name, parent));
            add_once(project.configurations[configuration_name(name, child)].parents, configuration_name(name, parent));
        }
    };
    // `compile` and `runtime` are those of Gradle 6 and before.
    extend("api", {"compile"});
    extend("implementation", {"api"});
    extend("compileOnly", {"compileOnlyApi"});
    extend("compileClasspath", {"compileOnly", "implementation"});
    extend("runtimeClasspath", {"runtimeOnly", "runtime", "implementation"});
    extend("apiElements", {"api", "compileOnlyApi"});
    extend("runtimeElements", {"implementation", "runtimeOnly", "runtime"});
    project.configurations.try_emplace(configuration_name(name, "annotationProcessor"));
    return set;
}

void Model::add_test_set(Project& project, const std::string& name) {
    std::vector<const Dependency*>& classpath = source_set(project, name).compile_classpath;
    classpath.insert(classpath.begin(), keep({.kind = Dependency::Output, .name = "main", .project = &project}));
    for (const char* base : {"implementation", "runtimeOnly"}) {
        add_once(project.configurations[configuration_name(name, base)].parents, std::string(base));
    }
    add_once(project.configurations[configuration_name(name, "compileOnly")].parents, std::string("compileOnlyApi"));
}

Project* find_project(Project& from, std::string_view path) {
    Project* project = path.starts_with(':') ? from.settings->root : &from;
    for (const std::string& name : split_at(path, ":")) {
        if (name.empty()) continue;
        auto child = std::ranges::find(project->children, name, &Project::name);
        if (child == project->children.end()) return nullptr;
        project = *child;
    }
    return project;
}

}  // namespace flowlens::gradle
