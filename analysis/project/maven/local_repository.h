// A folder in the layout of ~/.m2/repository.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/project/build_files.h"
#include "analysis/project/maven/artifact.h"

namespace flowlens::maven {

class LocalRepository final : public ArtifactStore {
public:
    LocalRepository(std::string folder, BuildFiles& files) : folder_(std::move(folder)), files_(files) {}

    std::string find(const Coordinates& coordinates, std::string_view classifier, std::string_view extension) override;
    std::vector<std::string> versions(std::string_view group, std::string_view artifact) override;

private:
    std::string artifact_folder(std::string_view group, std::string_view artifact) const;
    std::string newest_snapshot(const std::string& folder, std::string_view prefix, std::string_view suffix);

    std::string folder_;
    BuildFiles& files_;
    absl::flat_hash_map<std::string, std::vector<std::string>> versions_;
};

}  // namespace flowlens::maven
