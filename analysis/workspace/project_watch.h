// Reads a workspace's builds again when a file that they rest on has changed.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "analysis/project/companion_class_paths.h"
#include "analysis/project/project_map.h"
#include "analysis/workspace/class_path_stamps.h"

namespace flowlens {

/// What `find_project` is given.
struct ProjectScope {
    std::vector<std::string> folders;
    std::vector<std::string> build_files;
    std::string jdk;
    CompanionClassPaths companion_class_paths;
    bool operator==(const ProjectScope&) const = default;
};

/// For one thread at a time.
class ProjectWatch {
public:
    /// True if the project, or the content of one of its jars, is not what it was. `watch` gets all that may change it.
    bool update(ProjectScope scope, ClassPathWatch watch);
    /// Never null.
    const std::shared_ptr<const ProjectMap>& project() const { return project_; }

private:
    struct Stamps {
        ClassPathStamps inputs;
        ClassPathStamps jars;
        bool operator==(const Stamps&) const = default;
    };

    Stamps take_stamps(ClassPathWatch watch) const;

    ProjectScope scope_;
    std::shared_ptr<const ProjectMap> project_ = std::make_shared<const ProjectMap>();
    Stamps stamps_;
};

}  // namespace flowlens
