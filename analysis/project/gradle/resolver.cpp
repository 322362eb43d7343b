#include "analysis/project/gradle/resolver.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <tuple>

#include "analysis/base/sort_unique.h"
#include "analysis/project/gradle/data_files.h"
#include "analysis/project/gradle/limits.h"
#include "analysis/project/gradle/selection.h"
#include "analysis/project/gradle/version.h"

namespace flowlens::gradle {
namespace {

using Exclusions = std::vector<Exclusion>;

bool is_wildcard(std::string_view part) { return part.empty() || part == "*"; }

bool excludes(const Exclusions& exclusions, std::string_view group, std::string_view name) {
    return std::ranges::any_of(exclusions, [&](const Exclusion& each) {
        return (is_wildcard(each.group) || each.group == group) && (is_wildcard(each.name) || each.name == name);
    });
}

/// What both exclude.
Exclusions common_exclusions(const Exclusions& left, const Exclusions& right) {
    Exclusions common;
    for (const Exclusion& one : left) {
        for (const Exclusion& other : right) {
            Exclusion both{is_wildcard(one.group) ? other.group : one.group,
                           is_wildcard(one.name) ? other.name : one.name};
            if (excludes({one}, both.group, both.name) && excludes({other}, both.group, both.name))
                common.push_back(both);
        }
    }
    sort_unique(common);
    return common;
}

/// The graph of one configuration. It is walked again and again, until the versions that it asks for are those that it
/// was walked with. So a version that has lost adds no dependencies of its own.
class Graph {
public:
    Graph(Resolver& resolver, Project& project, std::string name, int release)
        : resolver_(resolver), project_(project), name_(std::move(name)), strategy_(project.configurations[name_]) {
        attributes_ = {
            .is_runtime = !name_.ends_with("ompileClasspath"), .is_android = project.is_android, .release = release};
        locks_ = read_locks(resolver.files, project.folder, project.is_android ? android_lock_name() : name_);
        add_management();
    }

    ClassPath resolve(std::span<const Dependency> guesses) {
        for (const Dependency& guess : guesses) additions_.push_back(guess);
        settle();
        // A lock file lists the whole graph, also where scripts or absent POMs hide a part of it.
        if (!locks_.empty() && (!result_.is_exact || !project_.is_exact || !result_.missing.empty())) {
            for (const auto& [module, version] : locks_) {
                if (!requests_.contains(module)) additions_.push_back(parse_coordinates(module));
            }
            settle();
        }
        for (const Variant* bom : boms_)
            result_.missing.insert(result_.missing.end(), bom->missing.begin(), bom->missing.end());
        return std::move(result_);
    }

private:
    struct Edge {
        const Dependency* dependency;
        /// An index into `exclusions_`: what is excluded on the way here.
        size_t exclusions;
        size_t depth;
        bool is_forced;
    };
    struct Constraints {
        const VersionsByModule* versions;
        size_t depth;
        bool is_forced;
    };

    std::string android_lock_name() const {
        std::string variant = project_.android_flavor.empty() ? "debug" : project_.android_flavor + "Debug";
        return variant + (name_.starts_with("test") ? "Unit" : "") + capitalized(name_);
    }

    void add_management() {
        if (!project_.plugins.contains(spring_management_plugin)) return;
        ByName<std::string> properties = project_.management.bom_properties;
        for (const Project* owner = &project_; owner; owner = owner->parent) {
            for (size_t at = 0; at < owner->extra.keys.size(); ++at) {
                const Value& value = owner->extra.items[at];
                if (value.kind == Value::Text) properties.try_emplace(owner->extra.keys[at], value.text);
            }
        }
        std::vector<const Dependency*> imports = project_.management.boms;
        Dependency boot = parse_coordinates(fmt::format("{}:spring-boot-dependencies", spring_boot_plugin));
        if (project_.plugins.contains(spring_boot_plugin)) {
            boot.version.required = resolver_.model.plugin_versions[boot.group];
            imports.insert(imports.begin(), &boot);
        }
        for (auto bom = imports.rbegin(); bom != imports.rend(); ++bom) {
            Selection selection = select_from(**bom, std::vector{Request{&(*bom)->version}});
            project_.is_exact &= !selection.is_guess && (*bom)->kind == Dependency::Module;
            if ((*bom)->kind != Dependency::Module) continue;
            boms_.push_back(
                &resolver_.variants.managed_by({(*bom)->group, (*bom)->name, selection.version}, properties));
        }
    }

    Selection select_from(const Dependency& module, std::span<const Request> requests) {
        return select_version(requests, [&] { return resolver_.store.versions(module.group, module.name); });
    }

    /// The version that overrides all requests, if there is one.
    std::optional<std::string> imposed_version(const std::string& module, const std::vector<Request>& requests) const {
        for (const ByName<std::string>* versions : {&locks_, &strategy_.forced_versions}) {
            if (auto found = versions->find(module); found != versions->end()) return found->second;
        }
        if (!project_.plugins.contains(spring_management_plugin)) return std::nullopt;
        // Spring's plugin yields to a version that the project names itself.
        for (const Request& request : requests) {
            if (request.depth == 0 && !request.version->required.empty()) return request.version->required;
        }
        const ByName<std::string>& managed = project_.management.versions;
        if (auto found = managed.find(module); found != managed.end()) return found->second;
        for (const Variant* bom : boms_) {
            if (auto found = bom->constraints.find(module); found != bom->constraints.end())
                return found->second.required;
        }
        return std::nullopt;
    }

    Selection select(const Dependency& dependency, const std::string& module) {
        std::vector<Request> requests = requests_[module];
        if (std::optional<std::string> imposed = imposed_version(module, requests)) {
            VersionRequest version{*imposed};
            return select_from(dependency, std::vector{Request{&version}});
        }
        steps_ += requests.size() + constraints_.size() / 8;
        for (const Constraints& constraints : constraints_) {
            auto found = constraints.versions->find(module);
            if (found != constraints.versions->end())
                requests.push_back({&found->second, constraints.depth, constraints.is_forced});
        }
        if (auto found = declared_constraints_.find(module); found != declared_constraints_.end()) {
            requests.insert(requests.end(), found->second.begin(), found->second.end());
        }
        return select_from(dependency, requests);
    }

    void settle() {
        for (int round = 0;; ++round) {
            walk();
            bool has_changed = false;
            for (const Dependency* dependency : modules_) {
                std::string module = dependency->module();
                Selection selection = select(*dependency, module);
                result_.is_exact &= !selection.is_guess;
                std::string& version = selected_[module];
                // Two versions can each bring the other in. After some rounds, a version only rises.
                if (version == selection.version ||
                    (round > 16 && std::is_lteq(compare_versions(selection.version, version))))
                    continue;
                version = std::move(selection.version);
                has_changed = true;
            }
            if (steps_ > resolution_steps_limit) {
                resolver_.files.report(
                    {project_.script, 0,
                     fmt::format("Resolving {} takes more than {} steps.", name_, resolution_steps_limit)});
                result_.is_exact = false;
                return;
            }
            if (!has_changed) return;
        }
    }

    void walk() {
        result_ = {};
        plain_files_ = 0;
        requests_.clear();
        declared_constraints_.clear();
        constraints_.clear();
        modules_.clear();
        visited_.clear();
        exclusions_ = {{}};
        size_t excluded = add_configuration(project_, name_, {nullptr, 0, 0, false}, 0);
        for (const Dependency& addition : additions_) edges_.push_back({&addition, excluded, 1, false});
        for (; !edges_.empty() && ++steps_ <= resolution_steps_limit; edges_.pop_front()) follow(edges_.front());
        edges_.clear();
    }

    /// Adds the edges of a project's configuration, and returns what is excluded on them.
    size_t add_configuration(const Project& project, const std::string& name, const Edge& from, size_t depth) {
        std::vector<const Configuration*> hierarchy = project.hierarchy(name);
        Exclusions excluded = exclusions_[from.exclusions];
        for (const Configuration* each : hierarchy)
            excluded.insert(excluded.end(), each->exclusions.begin(), each->exclusions.end());
        steps_ += hierarchy.size() + excluded.size();
        exclusions_.push_back(std::move(excluded));
        for (const Configuration* each : hierarchy) {
            for (const Dependency* dependency : each->dependencies) {
                edges_.push_back({dependency, exclusions_.size() - 1, depth, from.is_forced});
            }
            steps_ += each->dependencies.size();
        }
        return exclusions_.size() - 1;
    }

    /// The edge with what is excluded below it; none if the node's dependencies need not be followed now. A module is
    /// left out only if every path to it excludes it.
    std::optional<Edge> enter(const void* node, Edge edge) {
        const Dependency& dependency = *edge.dependency;
        if (!dependency.is_platform && (!dependency.is_transitive || !strategy_.is_transitive)) return std::nullopt;
        Exclusions excluded = exclusions_[edge.exclusions];
        excluded.insert(excluded.end(), dependency.exclusions.begin(), dependency.exclusions.end());
        edge.is_forced = dependency.is_platform && (edge.is_forced || dependency.is_forced);
        auto [earlier, is_new] = visited_.try_emplace({node, edge.is_forced}, exclusions_.size());
        if (!is_new) {
            const Exclusions& before = exclusions_[earlier->second];
            steps_ += before.size() * excluded.size() / 8;
            auto still_holds = [&](const Exclusion& each) { return excludes(excluded, each.group, each.name); };
            if (steps_ > resolution_steps_limit || std::ranges::all_of(before, still_holds)) return std::nullopt;
            excluded = common_exclusions(before, excluded);
        }
        steps_ += excluded.size();
        edge.exclusions = earlier->second = exclusions_.size();
        exclusions_.push_back(std::move(excluded));
        return edge;
    }

    /// After the configuration's rules and substitutions, and those of included builds.
    const Dependency& rewritten(const Edge& edge) {
        const Dependency& written = *edge.dependency;
        const ByName<Project*>& stand_ins = resolver_.model.stand_ins;
        if (strategy_.rules.empty() && strategy_.substitutions.empty() && stand_ins.empty()) return written;
        auto [entry, is_new] = rewritten_.try_emplace(&written, written);
        Dependency& result = entry->second;
        if (!is_new) return result;
        steps_ += strategy_.rules.size() + strategy_.substitutions.size() / 8;
        for (const auto& [from, to] : strategy_.substitutions) {
            if (from->kind != written.kind || from->project != written.project || from->module() != written.module())
                continue;
            if (!from->version.required.empty() && from->version.required != written.version.required) continue;
            std::tie(result.kind, result.group, result.name, result.project) =
                std::tie(to->kind, to->group, to->name, to->project);
            result.version = to->version;
        }
        for (size_t at = 0; at < strategy_.rules.size() && result.kind == Dependency::Module; ++at) {
            resolver_.dsl.apply_rule(Value(strategy_.rules[at]), project_, result);
        }
        if (auto found = stand_ins.find(result.module());
            found != stand_ins.end() && result.kind == Dependency::Module) {
            result.kind = Dependency::OnProject;
            result.name.clear();
            result.project = found->second;
        }
        return result;
    }

    void follow(Edge edge) {
        const Exclusions& excluded = exclusions_[edge.exclusions];
        steps_ += excluded.size() / 8;
        if (edge.dependency->kind == Dependency::Module &&
            excludes(excluded, edge.dependency->group, edge.dependency->name))
            return;
        const Dependency& dependency = rewritten(edge);
        edge.dependency = &dependency;
        if (dependency.is_constraint && dependency.kind != Dependency::Unknown) {
            declared_constraints_[dependency.module()].push_back(
                {&dependency.version, edge.depth, edge.is_forced || dependency.is_forced});
            return;
        }
        switch (dependency.kind) {
            case Dependency::Unknown: result_.is_exact = false; return;
            case Dependency::Module: return follow_module(edge);
            case Dependency::OnProject:
                if (!excludes(excluded, dependency.project->group, dependency.project->name)) follow_project(edge);
                return;
            case Dependency::Output: result_.outputs.emplace_back(dependency.project, dependency.name); return;
            case Dependency::File:
                result_.files.insert(result_.files.begin() + plain_files_++, dependency.name);
                return;
            case Dependency::Configuration:
                if (std::optional<Edge> inner = enter(&dependency.project->configurations[dependency.name], edge)) {
                    add_configuration(*dependency.project, dependency.name, *inner, edge.depth);
                }
        }
    }

    void follow_project(const Edge& edge) {
        const Dependency& dependency = *edge.dependency;
        Project& other = *dependency.project;
        std::string set = dependency.wants_test_fixtures ? "testFixtures" : "main";
        std::string name = configuration_name(set, attributes_.is_runtime ? "runtimeElements" : "apiElements");
        if (dependency.name == "default") {
            name = "runtimeElements";
        } else if (!dependency.name.empty()) {
            // The configuration's files are made by tasks, which are not read. Its name hints at what they hold.
            name = dependency.name;
            if (absl::AsciiStrToLower(name).find("test") != std::string::npos) set = "test";
            result_.is_exact = false;
        }
        result_.is_exact &= other.is_exact;
        if (!dependency.is_platform) result_.outputs.emplace_back(&other, set);
        if (std::optional<Edge> inner = enter(&other.configurations[name], edge))
            add_configuration(other, name, *inner, edge.depth + 1);
    }

    void follow_module(const Edge& edge) {
        const Dependency& dependency = *edge.dependency;
        std::string module = dependency.module();
        auto [requests, is_first] = requests_.try_emplace(module);
        requests->second.push_back({&dependency.version, edge.depth, dependency.is_forced});
        if (is_first) modules_.push_back(&dependency);
        if (!selected_.contains(module)) selected_[module] = select(dependency, module).version;
        maven::Coordinates coordinates{dependency.group, dependency.name, selected_[module]};
        Attributes attributes = attributes_;
        if (dependency.is_platform) attributes.part = Attributes::Platform;
        if (dependency.wants_test_fixtures) attributes.part = Attributes::TestFixtures;
        const Variant& variant = resolver_.variants.find(coordinates, attributes);
        if (dependency.classifier.empty() && dependency.extension.empty()) {
            result_.files.insert(result_.files.end(), variant.files.begin(), variant.files.end());
            result_.missing.insert(result_.missing.end(), variant.missing.begin(), variant.missing.end());
        } else {
            std::string path = resolver_.store.find(coordinates, dependency.classifier,
                                                    dependency.extension.empty() ? "jar" : dependency.extension);
            (path.empty() ? result_.missing : result_.files).push_back(path.empty() ? missing_name(coordinates) : path);
        }
        std::optional<Edge> inner = enter(&variant, edge);
        if (!inner) return;
        if (!variant.constraints.empty())
            constraints_.push_back({&variant.constraints, edge.depth + 1, inner->is_forced});
        for (const Dependency& next : variant.dependencies)
            edges_.push_back({&next, inner->exclusions, edge.depth + 1, inner->is_forced});
        steps_ += variant.dependencies.size();
    }

    Resolver& resolver_;
    Project& project_;
    std::string name_;
    const Configuration& strategy_;
    Attributes attributes_;
    ByName<std::string> locks_;
    /// Those that Spring's plugin imports, the strongest first.
    std::vector<const Variant*> boms_;
    std::deque<Dependency> additions_;
    std::map<const Dependency*, Dependency> rewritten_;
    absl::flat_hash_map<std::string, std::string> selected_;
    size_t steps_ = 0;

    // The rest is that of one walk.
    std::deque<Edge> edges_;
    std::deque<Exclusions> exclusions_;
    absl::flat_hash_map<std::pair<const void*, bool>, size_t> visited_;
    /// The first dependency on each module.
    std::vector<const Dependency*> modules_;
    absl::flat_hash_map<std::string, std::vector<Request>> requests_;
    absl::flat_hash_map<std::string, std::vector<Request>> declared_constraints_;
    std::vector<Constraints> constraints_;
    ClassPath result_;
    /// How many of its files are named by their paths. They come before the modules.
    ptrdiff_t plain_files_ = 0;
};

}  // namespace

ClassPath Resolver::compile_class_path(Project& project, const std::string& source_set, int release,
                                       std::span<const Dependency> guesses) {
    ClassPath all;
    std::set<std::pair<Project*, std::string>> resolved;
    for (const Dependency* part : std::vector(project.source_sets[source_set].compile_classpath)) {
        if (part->kind == Dependency::Output) {
            all.outputs.emplace_back(part->project, part->name);
        } else if (part->kind == Dependency::File) {
            all.files.push_back(part->name);
        } else if (part->kind != Dependency::Configuration) {
            all.is_exact = false;
        } else if (resolved.emplace(part->project, part->name).second) {
            ClassPath found = Graph(*this, *part->project, part->name, release).resolve(std::exchange(guesses, {}));
            all.files.insert(all.files.end(), found.files.begin(), found.files.end());
            all.outputs.insert(all.outputs.end(), found.outputs.begin(), found.outputs.end());
            all.missing.insert(all.missing.end(), found.missing.begin(), found.missing.end());
            all.is_exact &= found.is_exact && part->project->is_exact;
        }
    }
    all.is_exact &= project.is_exact;
    return all;
}

}  // namespace flowlens::gradle
