#include "analysis/project/maven/resolver.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <optional>

#include "analysis/project/maven/version.h"

namespace flowlens::maven {
namespace {

constexpr int max_relocations = 16;
/// After that the nearest version wins, whatever ranges others ask for.
constexpr int max_restarts = 200;

Scope scope_named(std::string_view name) {
    if (name.empty() || name == "compile") return Scope::compile;
    if (name == "provided" || name == "compile-only") return Scope::provided;
    if (name.starts_with("test")) return Scope::test;
    return name == "system" ? Scope::system : Scope::runtime;
}

/// These archives hold their dependencies.
bool is_self_contained(std::string_view type) {
    return type == "war" || type == "ear" || type == "rar" || type == "par";
}

/// Maven ignores all dependencies of a library whose POM is not valid.
bool is_invalid_library(const Pom& pom) {
    return !pom.is_in_workspace && pom.is_complete &&
           std::ranges::any_of(pom.dependencies, [](const Dependency& one) { return one.coordinates.version.empty(); });
}

std::string missing_name(Coordinates coordinates) {
    if (coordinates.version.empty()) coordinates.version = "?";
    return coordinates.text();
}

}  // namespace

/// The search is breadth-first, so the first version that it meets is the nearest, and the earliest of those. It starts
/// again when a range rules out a version that it has already chosen.
class Resolver::Graph {
public:
    Graph(Resolver& resolver, const Pom& module) : resolver_(resolver), module_(module) {}

    Resolution resolve() {
        while (!search()) ++restarts_;
        derive_scopes();
        return {in_preorder(), cycle_};
    }

private:
    /// A dependency as one POM asks for it, after the module's management is applied.
    struct Request {
        const Dependency* dependency;
        Coordinates coordinates;
        std::string_view key;
        Scope scope;
        /// Then the scope does not depend on the path to it.
        bool has_fixed_scope = false;
        const Dependency* managed = nullptr;
    };

    struct Node {
        const Artifact* artifact = nullptr;
        size_t parent = 0;
        /// The nearest node at or above it that excludes something; the root if there is none.
        size_t excluder = 0;
        std::array<const Dependency*, 2> exclusions_from{};
        size_t first_child = 0;
        size_t children_end = 0;
        Scope scope = Scope::test;
        /// A direct dependency keeps the scope that it is declared with.
        bool is_scope_final = false;
        /// The key of the direct dependency that it is reached from, if only modules are on the way.
        std::string_view module_path;
    };

    struct Edge {
        size_t parent;
        size_t child;
        Scope scope;
        bool has_fixed_scope;
    };

    /// False if it must be repeated.
    bool search() {
        nodes_.assign(1, Node{.scope = Scope::compile});
        edges_.clear();
        chosen_.clear();
        refused_.clear();
        cycle_ = {};
        must_restart_ = false;
        for (size_t at = 0; at < nodes_.size() && !must_restart_; ++at) expand(at);
        if (must_restart_) return false;
        // Maven gives up where no version fits all ranges. The nearest one is more useful than none.
        for (const auto& [parent, request] : refused_) {
            if (auto found = chosen_.find(request.key); found != chosen_.end()) {
                edges_.push_back({parent, found->second, request.scope, request.has_fixed_scope});
            } else if (unsolvable_.insert(request.key).second) {
                must_restart_ = true;
            }
        }
        return !must_restart_;
    }

    void expand(size_t at) {
        const Artifact* artifact = nodes_[at].artifact;
        if (artifact && !artifact->is_followed) return;
        nodes_[at].first_child = nodes_.size();
        for (const Dependency& dependency : (artifact ? *artifact->pom : module_).dependencies) {
            Scope scope = scope_named(dependency.scope);
            if (artifact && (scope == Scope::test || scope == Scope::provided || dependency.is_optional())) continue;
            offer(at, {&dependency, dependency.coordinates, dependency.key, scope}, true, max_relocations);
        }
        nodes_[at].children_end = nodes_.size();
    }

    bool is_excluded(size_t parent, const Coordinates& coordinates) const {
        auto matches = [&](const Exclusion& exclusion) { return exclusion.matches(coordinates); };
        for (size_t at = nodes_[parent].excluder; at != 0; at = nodes_[nodes_[at].parent].excluder) {
            for (const Dependency* source : nodes_[at].exclusions_from) {
                if (source && std::ranges::any_of(source->exclusions, matches)) return true;
            }
        }
        return false;
    }

    /// The module's management overrides what libraries ask for, but not what the module itself does.
    void manage(Request& request, bool is_direct, bool with_version) const {
        auto found = module_.managed.find(request.key);
        if (found == module_.managed.end()) return;
        const Dependency& managed = *(request.managed = found->second);
        if (is_direct) return;
        if (with_version && !managed.coordinates.version.empty()) {
            request.coordinates.version = managed.coordinates.version;
        }
        if (!managed.scope.empty()) {
            request.scope = scope_named(managed.scope);
            request.has_fixed_scope = true;
        }
    }

    /// Returns the node that stands for the request, if one does.
    std::optional<size_t> offer(size_t parent, Request request, bool manages_version, int relocations_left) {
        if (is_excluded(parent, request.coordinates)) return std::nullopt;
        manage(request, parent == 0, manages_version);
        note_range(request);
        if (auto found = chosen_.find(request.key); found != chosen_.end()) {
            edges_.push_back({parent, found->second, request.scope, request.has_fixed_scope});
            return found->second;
        }
        if (!settle_version(request)) {
            refused_.emplace_back(parent, request);
            return std::nullopt;
        }
        const Artifact& artifact = locate(request);
        if (artifact.relocated_key.empty() || relocations_left == 0) return choose(parent, request, artifact);
        Request moved = request;
        moved.coordinates = artifact.pom->relocation.value_or(request.coordinates);
        moved.key = artifact.relocated_key;
        std::optional<size_t> node = offer(parent, moved, moved.key != request.key, relocations_left - 1);
        // The old name and the new one are the same library.
        if (node) chosen_.try_emplace(request.key, *node);
        return node;
    }

    const Artifact& locate(const Request& request) {
        if (request.scope != Scope::system) {
            return resolver_.locate(*request.dependency, request.coordinates, request.key);
        }
        bool is_managed = request.has_fixed_scope && request.managed;
        return resolver_.locate_system(*request.dependency,
                                       (is_managed ? request.managed : request.dependency)->system_path);
    }

    bool heeds_ranges(std::string_view key) const { return restarts_ < max_restarts && !unsolvable_.contains(key); }

    void note_range(const Request& request) {
        std::string_view range = request.coordinates.version;
        if (!is_version_range(range) || !heeds_ranges(request.key)) return;
        std::vector<std::string_view>& ranges = ranges_[request.key];
        if (std::ranges::find(ranges, range) != ranges.end()) return;
        ranges.push_back(range);
        auto found = chosen_.find(request.key);
        if (found != chosen_.end() && !range_contains(range, nodes_[found->second].artifact->coordinates.version)) {
            must_restart_ = true;
        }
    }

    /// Turns a range into a version. False if the ranges that others ask for rule the request out.
    bool settle_version(Request& request) {
        std::string_view& version = request.coordinates.version;
        auto found = heeds_ranges(request.key) ? ranges_.find(request.key) : ranges_.end();
        bool is_bound = found != ranges_.end();
        if (is_version_range(version) || version == "LATEST" || version == "RELEASE") {
            std::vector<std::string_view> own{is_version_range(version) ? version : "(,)"};
            std::string_view highest =
                resolver_.loader_.highest_version(request.coordinates, is_bound ? found->second : own);
            if (highest.empty()) return !is_bound;
            version = highest;
            return true;
        }
        return !is_bound || std::ranges::all_of(found->second,
                                                [&](std::string_view range) { return range_contains(range, version); });
    }

    size_t choose(size_t parent, const Request& request, const Artifact& artifact) {
        size_t at = nodes_.size();
        bool excludes =
            !request.dependency->exclusions.empty() || (request.managed && !request.managed->exclusions.empty());
        Node node{.artifact = &artifact,
                  .parent = parent,
                  .excluder = excludes ? at : nodes_[parent].excluder,
                  .exclusions_from = {request.dependency, request.managed}};
        if (parent == 0 || request.scope == Scope::system) {
            node.scope = request.scope;
            node.is_scope_final = true;
        }
        if (artifact.pom && artifact.pom->is_in_workspace) {
            node.module_path = parent == 0 ? request.key : nodes_[parent].module_path;
        }
        if (artifact.pom == &module_ && artifact.classifier.empty() && cycle_.empty()) cycle_ = node.module_path;
        nodes_.push_back(node);
        edges_.push_back({parent, at, request.scope, request.has_fixed_scope});
        chosen_[request.key] = at;
        return at;
    }

    /// A path is as narrow as its narrowest step, and a library gets the widest of its paths.
    void derive_scopes() {
        for (bool has_changed = true; has_changed;) {
            has_changed = false;
            for (const Edge& edge : edges_) {
                Node& child = nodes_[edge.child];
                Scope scope = edge.has_fixed_scope ? edge.scope : std::min(edge.scope, nodes_[edge.parent].scope);
                if (child.is_scope_final || edge.scope == Scope::system || scope <= child.scope) continue;
                child.scope = scope;
                has_changed = true;
            }
        }
    }

    std::vector<ResolvedDependency> in_preorder() const {
        std::vector<ResolvedDependency> result;
        for (std::vector<size_t> stack{0}; !stack.empty();) {
            const Node& node = nodes_[stack.back()];
            stack.pop_back();
            if (node.artifact) result.push_back({node.artifact, node.scope});
            for (size_t child = node.children_end; child > node.first_child; --child) stack.push_back(child - 1);
        }
        assert(result.size() + 1 == nodes_.size());
        return result;
    }

    Resolver& resolver_;
    const Pom& module_;
    /// The first is the module. A node's children lie side by side.
    std::vector<Node> nodes_;
    /// Also those that asked for a version that lost.
    std::vector<Edge> edges_;
    absl::flat_hash_map<std::string_view, size_t> chosen_;
    std::vector<std::pair<size_t, Request>> refused_;
    std::string_view cycle_;
    bool must_restart_ = false;
    int restarts_ = 0;
    /// These two outlast a restart, and each restart adds to one.
    absl::flat_hash_map<std::string_view, std::vector<std::string_view>> ranges_;
    absl::flat_hash_set<std::string_view> unsolvable_;
};

Resolution Resolver::resolve(const Pom& module) { return Graph(*this, module).resolve(); }

const Artifact& Resolver::locate(const Dependency& dependency, const Coordinates& coordinates, std::string_view key) {
    const Artifact*& known = located_[{key, coordinates.version}];
    if (known) return *known;
    const Pom* pom = is_version_range(coordinates.version) ? nullptr : loader_.load(coordinates);
    Artifact& artifact = artifacts_.emplace_back(Artifact{coordinates, dependency.file_classifier(), pom});
    known = &artifact;
    artifact.has_classes =
        dependency.file_extension() == "jar" && artifact.classifier != "sources" && artifact.classifier != "javadoc";
    artifact.is_followed = pom && !is_self_contained(dependency.type) && !is_invalid_library(*pom);
    if (pom && pom->is_in_workspace) return artifact;
    if (pom && pom->relocation) {
        Dependency moved{.coordinates = *pom->relocation, .type = dependency.type, .classifier = dependency.classifier};
        artifact.relocated_key = moved.make_key();
        return artifact;
    }
    if (artifact.has_classes) artifact.jar = store_.find(coordinates, artifact.classifier, "jar");
    if (artifact.has_classes ? artifact.jar.empty() : dependency.type == "pom" && !pom) {
        artifact.missing = missing_name(coordinates);
    }
    return artifact;
}

const Artifact& Resolver::locate_system(const Dependency& dependency, std::string_view path) {
    const Artifact*& known = located_[{dependency.key, path.empty() ? "/" : path}];
    if (known) return *known;
    Artifact& artifact = artifacts_.emplace_back(Artifact{.coordinates = dependency.coordinates, .has_classes = true});
    known = &artifact;
    // The jars of an old JDK, such as tools.jar, are modules of a newer one.
    if (path.starts_with("${java.home}")) return artifact;
    if (std::string file = resolve_path("/", path); files_.has_file(file)) {
        artifact.jar = std::move(file);
    } else {
        artifact.missing = missing_name(dependency.coordinates);
    }
    return artifact;
}

}  // namespace flowlens::maven
