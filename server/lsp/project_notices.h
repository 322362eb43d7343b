// Tells the user, once, of broken build files and of jars that are not on disk.
#pragma once

#include <memory>
#include <set>
#include <string>

#include "analysis/project/project_map.h"
#include "server/lsp/context.h"

namespace flowlens::lsp {

/// For the protocol's lane.
class ProjectNotices {
public:
    explicit ProjectNotices(SessionContext context) : context_(context) {}

    void update(const std::shared_ptr<const ProjectMap>& project);
    /// The `missingJars` of the status.
    const Json& status() const { return status_; }

private:
    SessionContext context_;
    std::shared_ptr<const ProjectMap> project_;
    std::set<BuildProblem> problems_;
    /// The builds that have been named as lacking jars. The count falls with each download, which is no news.
    std::set<std::string> told_folders_;
    Json status_ = Json::array();
};

}  // namespace flowlens::lsp
