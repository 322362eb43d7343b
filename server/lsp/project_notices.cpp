#include "server/lsp/project_notices.h"

#include <utility>

#include "analysis/project/build_files.h"

namespace flowlens::lsp {

void ProjectNotices::update(const std::shared_ptr<const ProjectMap>& project) {
    if (std::exchange(project_, project) == project) return;
    std::set<BuildProblem> told = std::exchange(problems_, {});
    for (const Build& build : project->builds()) {
        for (const BuildProblem& problem : build.problems) {
            if (problems_.insert(problem).second && !told.contains(problem)) {
                context_.endpoint.warn_user(problem_text(problem));
            }
        }
    }
    status_ = Json::array();
    for (const MissingJars& jars : missing_jars(project->builds())) {
        status_.push_back({{"folder", jars.folder}, {"count", jars.coordinates.size()}, {"command", jars.command}});
        if (!told_folders_.insert(jars.folder).second) continue;
        if (context_.client.has("/experimental/flowlensStatus")) {
            context_.endpoint.log(jars.message());
        } else {
            context_.endpoint.warn_user(jars.message());
        }
    }
}

}  // namespace flowlens::lsp
