// What one version of a library gives to those who use it, from its module metadata or else from its POM.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "analysis/project/build_files.h"
#include "analysis/project/gradle/model.h"
#include "analysis/project/gradle/store.h"
#include "analysis/project/maven/pom.h"

namespace flowlens::gradle {

/// What the user of a library asks for.
struct Attributes {
    enum Part : uint8_t { Library, Platform, TestFixtures };

    Part part = Library;
    bool is_runtime = false;
    bool is_android = false;
    /// 0 if it is not known.
    int release = 0;

    auto operator<=>(const Attributes&) const = default;
};

using VersionsByModule = absl::flat_hash_map<std::string, VersionRequest>;

struct Variant {
    std::vector<Dependency> dependencies;
    VersionsByModule constraints;
    std::vector<std::string> files;
    /// The module itself, or the POMs that its own needs.
    std::vector<std::string> missing;
};

/// `group:name:version`, with `?` for a version that is not known.
std::string missing_name(maven::Coordinates coordinates);

/// What it returns lives as long as it does.
class Variants {
public:
    Variants(Store& store, BuildFiles& files, const BuildEnvironment& environment)
        : store_(store), files_(files), environment_(environment), poms_(store, files, {.environment = environment}) {}

    const Variant& find(const maven::Coordinates& coordinates, const Attributes& attributes);
    /// The versions that a BOM manages, as Spring's plugin reads it: `properties` may override the BOM's own.
    const Variant& managed_by(const maven::Coordinates& bom, const ByName<std::string>& properties);

private:
    Variant from_pom(const maven::Coordinates& coordinates, const maven::Pom* pom, const Attributes& attributes);

    Store& store_;
    BuildFiles& files_;
    const BuildEnvironment& environment_;
    maven::PomLoader poms_;
    std::map<std::pair<std::string, Attributes>, Variant> variants_;
    std::map<std::pair<std::string, ByName<std::string>>, Variant> boms_;
};

}  // namespace flowlens::gradle
