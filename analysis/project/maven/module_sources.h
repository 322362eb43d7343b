// Where a module's sources are, and how they are compiled.
#pragma once

#include <string_view>
#include <vector>

#include "analysis/project/build_files.h"
#include "analysis/project/maven/pom.h"
#include "analysis/project/project.h"

namespace flowlens::maven {

struct ModuleSources {
    /// Both are empty for a module that is only a POM. Else the first are `main` and `test`, and each further one is an
    /// execution of the compiler with folders of its own, as in a multi-release jar. None has dependencies yet.
    std::vector<SourceSet> main;
    std::vector<SourceSet> test;
    bool has_all_folders = true;
};

ModuleSources module_sources(const Pom& module, BuildFiles& files);

/// Whether the module's jar may also hold the classes of its dependencies, even of optional ones.
bool embeds_dependencies(const Pom& module);

/// Whether the module's jar with this classifier holds its tests.
bool is_test_classifier(const Pom& module, std::string_view classifier);

}  // namespace flowlens::maven
