// Where a build's libraries are on disk: the repositories that are folders, and Gradle's cache.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/project/build_files.h"
#include "analysis/project/gradle/model.h"
#include "analysis/project/maven/artifact.h"
#include "analysis/project/maven/local_repository.h"
#include "analysis/project/project.h"

namespace flowlens::gradle {

class Store final : public maven::ArtifactStore {
public:
    Store(const Model& model, BuildFiles& files, const BuildEnvironment& environment);

    std::string find(const maven::Coordinates& coordinates, std::string_view classifier,
                     std::string_view extension) override;
    std::vector<std::string> versions(std::string_view group, std::string_view artifact) override;

    /// A file that module metadata names. Its address is relative to the module's folder in a repository.
    std::string find_named(const maven::Coordinates& coordinates, const std::string& name, const std::string& address);
    /// Every module in the cache, without a version.
    std::vector<Dependency> cached_modules();

private:
    const std::vector<std::string>& names_in(const std::string& folder);
    std::string find_cached(const maven::Coordinates& coordinates, const std::string& name);

    BuildFiles& files_;
    /// A file is at `group/name/version/checksum/file`.
    std::string cache_;
    std::vector<std::string> flat_folders_;
    std::deque<maven::LocalRepository> repositories_;
    ByName<std::vector<std::string>> listings_;
};

}  // namespace flowlens::gradle
