// Effective POMs: with parents, profiles, properties, BOMs and managed versions applied, as Maven applies them.
//
//     BuildFiles files;
//     LocalRepository store(folder, files);  // Or another ArtifactStore.
//     PomLoader loader(store, files, {.environment = environment});
//     if (const Pom* pom = loader.load({"org.slf4j", "slf4j-api", "2.0.9"})) use(pom->dependencies);
#pragma once

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/project/build_files.h"
#include "analysis/project/maven/artifact.h"
#include "analysis/project/maven/invocation.h"
#include "analysis/project/maven/lineage.h"
#include "analysis/project/maven/pom_file.h"

namespace flowlens::maven {

struct Pom {
    Coordinates coordinates;
    std::string_view packaging;
    /// Of every scope, in Maven's order, with managed versions, scopes and exclusions filled in.
    std::vector<Dependency> dependencies;
    /// The managed dependencies by their `key`, those of parents and BOMs included. The order is arbitrary.
    absl::flat_hash_map<std::string_view, const Dependency*> managed;
    /// Where the library has moved.
    std::optional<Coordinates> relocation;
    /// The parents and BOMs that are not on disk, as `group:artifact:version`.
    std::vector<std::string> missing;
    /// False if a parent is absent or broken, so that anything may be inherited.
    bool has_all_parents = true;
    /// False if a parent or a BOM is absent or broken.
    bool is_complete = true;
    bool is_in_workspace = false;
    /// Gives its file and its properties.
    Lineage* lineage = nullptr;
};

/// Parses each file once and makes each model once. What it returns lives as long as it does. Not thread-safe.
class PomLoader {
public:
    PomLoader(ArtifactStore& store, BuildFiles& files, Invocation invocation)
        : store_(store), files_(files), invocation_(std::move(invocation)) {}

    /// The POM of a module of the workspace, or else one from the store. Null if it is absent or broken.
    const Pom* load(const Coordinates& coordinates);

    /// The highest version in the workspace or the store that lies in all the ranges; empty if there is none.
    std::string_view highest_version(const Coordinates& coordinates, const std::vector<std::string_view>& ranges);

    /// Makes a module known as a parent, a BOM and a dependency. Null if it is absent or broken. Add all modules
    /// before any is loaded.
    PomFile* add_module(const std::string& path);
    const Pom& load_module(PomFile& file);
    /// What a module inherits, as far as the modules added so far tell. It reports no broken parent.
    Lineage preview(PomFile& file);
    /// Null if no module has the coordinates. A version that is unknown matches any.
    const Pom* find_module(const Coordinates& coordinates);

private:
    PomFile* parse(const std::string& path);
    PomFile* parse_from_store(const Coordinates& coordinates);
    /// Null if the POM is just being made, and so leads to itself.
    const Pom* make(PomFile& file, bool is_in_workspace);
    PomFile* find_parent(const PomFile& child, Lineage& lineage, bool& is_in_workspace);
    std::optional<BuildProblem> add_parents(Lineage& lineage, Pom& pom);
    void add_management(Pom& pom);
    void import_bom(const Coordinates& coordinates, const WrittenDependency& written, const XmlFile& file, Pom& pom);
    void add_dependencies(Pom& pom);

    ArtifactStore& store_;
    BuildFiles& files_;
    Invocation invocation_;
    TextPool texts_;
    absl::flat_hash_map<std::string, std::unique_ptr<PomFile>> files_by_path_;
    absl::flat_hash_map<std::string, PomFile*> files_by_coordinates_;
    absl::flat_hash_map<std::string_view, std::vector<PomFile*>> modules_by_artifact_;
    absl::flat_hash_map<const PomFile*, const Pom*> poms_by_file_;
    std::deque<Lineage> lineages_;
    std::deque<Pom> poms_;
    std::deque<Dependency> managed_;
    size_t import_depth_ = 0;
};

}  // namespace flowlens::maven
