#include "analysis/project/project_map.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace flowlens {
namespace {

bool holds_tests(const SourceSet& set) { return absl::AsciiStrToLower(set.name).find("test") != std::string::npos; }

}  // namespace

ProjectMap::ProjectMap(std::vector<Build> builds) : builds_(std::move(builds)) {
    for (const Build& build : builds_) {
        if (const Build*& known = folders_[build.folder].build; !known) known = &build;
        for (const SourceSet& set : build.sets) add_set(set, build);
    }
    measure_distances();
}

void ProjectMap::add_set(const SourceSet& added, const Build& build) {
    SourceSetId id = sets_.add({&added});
    Folder& module = folders_[added.module];
    module.build = &build;
    if (!module.widest_set || set(module.widest_set).classpath.size() <= added.classpath.size()) module.widest_set = id;
    for (const std::string& path : added.roots) {
        bool is_generated = std::ranges::find(added.generated_roots, path) != added.generated_roots.end();
        if (SourceRootId& root = folders_[path].root; !root) root = roots_.add({path, id, is_generated});
    }
}

void ProjectMap::measure_distances() {
    std::map<SourceSet::Ref, const SourceSet*> by_name;
    for (const IndexedSet& each : sets_) by_name[{each.written->module, each.written->name}] = each.written;
    for (IndexedSet& each : sets_) {
        uint32_t next = 0;
        auto add_roots = [&](const SourceSet& seen) {
            for (const std::string& path : seen.roots) each.distances.try_emplace(folders_.at(path).root, next++);
        };
        add_roots(*each.written);
        for (const SourceSet::Ref& name : each.written->sees) {
            if (auto seen = by_name.find(name); seen != by_name.end()) add_roots(*seen->second);
        }
    }
}

std::vector<std::span<const std::string>> ProjectMap::class_paths() const {
    std::vector<std::span<const std::string>> paths;
    paths.reserve(sets_.size());
    for (const IndexedSet& each : sets_) paths.emplace_back(each.written->classpath);
    return paths;
}

ProjectPlace ProjectMap::place_of(std::string_view path) const {
    ProjectPlace outside;
    const Build* build = nullptr;
    for (size_t end = path.size(); end != 0 && end != std::string_view::npos; end = path.rfind('/', end - 1)) {
        auto found = folders_.find(path.substr(0, end));
        if (found == folders_.end()) continue;
        const Folder& folder = found->second;
        if (folder.root) return {folder.root, roots_[folder.root].set, roots_[folder.root].is_generated};
        if (!outside.set) outside.set = folder.widest_set;
        if (!build) build = folder.build;
    }
    outside.is_left_out = build && build->is_fully_understood;
    return outside;
}

SourceForm ProjectMap::form_at(const ProjectPlace& place, std::string_view default_encoding) const {
    bool is_declared = place.set && !set(place.set).encoding.empty();
    return {release_at(place), is_declared ? set(place.set).encoding : std::string(default_encoding)};
}

std::optional<uint32_t> ProjectMap::distance(SourceSetId from, const ProjectPlace& to) const {
    if (!to.root) return to.is_left_out ? std::nullopt : std::optional(guessed);
    if (auto found = sets_[from].distances.find(to.root); found != sets_[from].distances.end()) return found->second;
    if (set(from).is_exact || (holds_tests(set(to.set)) && !holds_tests(set(from)))) return std::nullopt;
    return guessed;
}

std::vector<std::string> ProjectMap::roots_seen_by(SourceSetId id) const {
    std::vector<std::string> paths;
    paths.reserve(sets_[id].distances.size());
    for (const auto& [root, how_far] : sets_[id].distances) paths.push_back(roots_[root].path);
    return paths;
}

std::string MissingJars::message() const {
    constexpr size_t most_named = 3;
    std::span<const std::string> named = std::span(coordinates).first(std::min(most_named, coordinates.size()));
    std::string list = fmt::format("{}", fmt::join(named, ", "));
    if (named.size() < coordinates.size()) list += fmt::format(" and {} more", coordinates.size() - named.size());
    std::string text = fmt::format("{}: no jar is on disk for {}, so some findings are missed", folder, list);
    return command.empty() ? text : fmt::format("{}; to get them, run this in that folder: {}", text, command);
}

std::vector<MissingJars> missing_jars(std::span<const Build> builds) {
    std::vector<MissingJars> all;
    for (const Build& build : builds) {
        std::set<std::string_view> missing;
        for (const SourceSet& set : build.sets) missing.insert(set.missing.begin(), set.missing.end());
        if (!missing.empty()) all.push_back({build.folder, {missing.begin(), missing.end()}, build.download_command});
    }
    return all;
}

}  // namespace flowlens
