// Tells which source set a file is in, and what its code can see.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/base/id.h"
#include "analysis/library/class_store.h"
#include "analysis/project/project.h"

namespace flowlens {

/// A source set has the id of its class path.
using SourceSetId = ClassPathId;
using SourceRootId = Id<struct SourceRootTag>;

/// Where a file stands in the project.
struct ProjectPlace {
    /// None for a file in no source set.
    SourceRootId root;
    /// Its source set. A file in none borrows the libraries of the module around it, if there is one.
    SourceSetId set;
    bool is_generated = false;
    /// Its build is fully understood, and does not compile it.
    bool is_left_out = false;
};

/// How the build reads a file. The defaults stand for "the build does not say".
struct SourceForm {
    int release = 0;
    std::string encoding;
    bool operator==(const SourceForm&) const = default;
};

/// The builds of a workspace, indexed. Immutable. Paths are absolute, and without links.
class ProjectMap {
public:
    explicit ProjectMap(std::vector<Build> builds = {});
    ProjectMap(const ProjectMap&) = delete;
    ProjectMap& operator=(const ProjectMap&) = delete;

    std::span<const Build> builds() const { return builds_; }
    const SourceSet& set(SourceSetId id) const { return *sets_[id].written; }
    IdRange<SourceSetId> set_ids() const { return sets_.ids(); }
    /// By the ids of the source sets.
    std::vector<std::span<const std::string>> class_paths() const;

    ProjectPlace place_of(std::string_view path) const;
    SourceForm form_at(const ProjectPlace& place, std::string_view default_encoding) const;
    /// 0 if the build does not say. What it does not compile may be written for any release.
    int release_at(const ProjectPlace& place) const { return place.root ? set(place.set).release : 0; }

    /// The distance of code that the build may or may not show to another.
    static constexpr uint32_t guessed = UINT32_MAX;
    /// How late the compiler of a source set looks in a place; none if it never does.
    std::optional<uint32_t> distance(SourceSetId from, const ProjectPlace& to) const;
    /// The roots that a source set's code sees, its own included.
    std::vector<std::string> roots_seen_by(SourceSetId id) const;
    /// Whether each jar on its class path is certainly the version that the build uses.
    bool has_exact_class_path(SourceSetId id) const { return set(id).is_exact && set(id).missing.empty(); }

private:
    struct IndexedSet {
        const SourceSet* written = nullptr;
        absl::flat_hash_map<SourceRootId, uint32_t> distances;
    };
    struct Root {
        std::string path;
        /// Of several sets that compile it, the first.
        SourceSetId set;
        bool is_generated = false;
    };
    /// What is known of a folder that is a root, a module or a build's.
    struct Folder {
        SourceRootId root;
        /// Of a module's sets, the one with the longest class path.
        SourceSetId widest_set;
        const Build* build = nullptr;
    };

    void add_set(const SourceSet& set, const Build& build);
    void measure_distances();

    std::vector<Build> builds_;
    IdVector<SourceSetId, IndexedSet> sets_;
    IdVector<SourceRootId, Root> roots_;
    absl::flat_hash_map<std::string_view, Folder> folders_;
};

/// The dependencies of one build that have no jar on disk.
struct MissingJars {
    std::string folder;
    /// Sorted, and each once.
    std::vector<std::string> coordinates;
    /// Empty if the build has no tool that downloads.
    std::string command;

    /// What to tell the user.
    std::string message() const;
};

/// For each build that has some.
std::vector<MissingJars> missing_jars(std::span<const Build> builds);

}  // namespace flowlens
