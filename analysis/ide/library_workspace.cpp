#include "analysis/ide/library_workspace.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "analysis/project/project_map.h"

namespace flowlens {

// The rest of the library is compiled, so nothing may be concluded from what this file alone does.
LibraryWorkspace::LibraryWorkspace(const LibrarySources& sources) : sources_(sources) { workspace_.set_whole(false); }

std::shared_ptr<const Snapshot> LibraryWorkspace::snapshot(const Snapshot& project, const std::string& path,
                                                           const std::shared_ptr<const SourceText>& text) {
    Settings settings{.jdk = project.settings().jdk, .classpath = project.settings().classpath};
    const std::shared_ptr<const ProjectMap>& map = project.declarations()->shared_project();
    for (SourceSetId id : map->set_ids()) {
        const std::vector<std::string>& jars = map->set(id).classpath;
        if (std::ranges::none_of(jars, [&](const std::string& jar) { return sources_.is_copied_from(path, jar); })) {
            continue;
        }
        settings.classpath.insert(settings.classpath.end(), jars.begin(), jars.end());
        break;
    }
    std::scoped_lock lock(mutex_);
    workspace_.configure(std::move(settings));
    if (std::exchange(project_, map).lock() != map) workspace_.reload_library();
    if (path != path_ || text != text_) {
        if (text_) workspace_.close(path_);
        workspace_.set_open(path_ = path, text_ = text);
    }
    return workspace_.snapshot();
}

}  // namespace flowlens
