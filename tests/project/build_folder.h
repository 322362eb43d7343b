// A folder with build files and a Maven repository, for the tests of their readers.
#pragma once

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <doctest/doctest.h>

#include <string>
#include <string_view>
#include <vector>

#include "analysis/project/build_files.h"
#include "analysis/project/find_builds.h"
#include "tests/support/test_workspace.h"

namespace flowlens::testing {

/// It is the home folder too. The project is in `app`.
class BuildFolder : public TemporaryFolder {
public:
    BuildEnvironment environment{.home = path(), .jdk_release = 21, .os_name = "Linux", .os_arch = "amd64"};

    std::vector<Build> builds(std::string_view opened = "app") const {
        std::vector<std::string> folders{path(opened)};
        return find_builds(folders, find_build_files(folders), environment);
    }

    SourceSet set(std::string_view module = "app", std::string_view name = "main") const {
        for (const Build& build : builds()) {
            for (const SourceSet& found : build.sets) {
                if (found.module == path(module) && found.name == name) return found;
            }
        }
        FAIL("there is no source set ", std::string(name), " in ", std::string(module));
        return {};
    }

    /// With spaces between them, and without this folder's path.
    std::string joined(const std::vector<std::string>& texts, const char* separator = " ") const {
        return absl::StrReplaceAll(absl::StrJoin(texts, separator), {{path() + "/", ""}});
    }

    /// The file names on the class path.
    std::string jars(std::string_view module = "app", std::string_view name = "main") const {
        std::vector<std::string> names = set(module, name).classpath;
        for (std::string& jar : names) jar.erase(0, jar.rfind('/') + 1);
        return joined(names);
    }

    std::string sees(std::string_view module, std::string_view name = "main") const {
        std::vector<std::string> names;
        for (const SourceSet::Ref& seen : set(module, name).sees) names.push_back(seen.module + ':' + seen.name);
        return joined(names);
    }

    std::string problems() const {
        std::vector<std::string> lines;
        for (const Build& build : builds()) {
            for (const BuildProblem& problem : build.problems) lines.push_back(problem_text(problem));
        }
        return joined(lines, "\n");
    }
};

}  // namespace flowlens::testing
