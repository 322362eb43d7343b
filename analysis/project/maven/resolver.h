// Finds all that a module depends on, and picks one version of each library: the nearest, as Maven does.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/project/maven/pom.h"

namespace flowlens::maven {

/// Where a library is reached in several ways, the latest of these holds. `system` is never derived.
enum class Scope : uint8_t { test, provided, runtime, compile, system };

/// One version of one file, as all modules share it.
struct Artifact {
    Coordinates coordinates;
    std::string_view classifier;
    /// Null if it is absent or broken.
    const Pom* pom = nullptr;
    /// Whether it is of a type that goes on a class path.
    bool has_classes = false;
    /// Whether its dependencies count.
    bool is_followed = false;
    /// Empty for a module of the workspace, and if it is not on disk.
    std::string jar;
    /// `group:artifact:version`, if it is needed and not on disk.
    std::string missing;
    /// The key that it has where its POM relocates it.
    std::string relocated_key;
};

struct ResolvedDependency {
    const Artifact* artifact;
    Scope scope;
};

struct Resolution {
    /// In the order of the class path.
    std::vector<ResolvedDependency> dependencies;
    /// The key of a direct dependency that leads back to the module through other modules; empty if none does.
    std::string_view cycle;
};

class Resolver {
public:
    Resolver(PomLoader& loader, ArtifactStore& store, BuildFiles& files)
        : loader_(loader), store_(store), files_(files) {}

    Resolution resolve(const Pom& module);

private:
    class Graph;

    const Artifact& locate(const Dependency& dependency, const Coordinates& coordinates, std::string_view key);
    const Artifact& locate_system(const Dependency& dependency, std::string_view path);

    PomLoader& loader_;
    ArtifactStore& store_;
    BuildFiles& files_;
    std::deque<Artifact> artifacts_;
    /// By the key, and by the version or the `<systemPath>`.
    absl::flat_hash_map<std::pair<std::string_view, std::string_view>, const Artifact*> located_;
};

}  // namespace flowlens::maven
