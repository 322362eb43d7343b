// Resolves a configuration as Gradle does, from what is on disk.
#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "analysis/project/build_files.h"
#include "analysis/project/gradle/dsl.h"
#include "analysis/project/gradle/model.h"
#include "analysis/project/gradle/store.h"
#include "analysis/project/gradle/variants.h"

namespace flowlens::gradle {

/// Each list is in order, and may have repeats.
struct ClassPath {
    std::vector<std::string> files;
    /// Source sets, by their names.
    std::vector<std::pair<Project*, std::string>> outputs;
    std::vector<std::string> missing;
    bool is_exact = true;
};

struct Resolver {
    Model& model;
    Dsl& dsl;
    Store& store;
    Variants& variants;
    BuildFiles& files;

    /// That of a source set, which is compiled for `release`. `guesses` are added to its dependencies.
    ClassPath compile_class_path(Project& project, const std::string& source_set, int release,
                                 std::span<const Dependency> guesses);
};

}  // namespace flowlens::gradle
