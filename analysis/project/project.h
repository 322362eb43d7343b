// What the build files say about a workspace: its source sets, and what each of them sees. No build is ever run.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace flowlens {

/// Code that is compiled together, such as the `main` or the `test` of one module. Paths are absolute.
struct SourceSet {
    /// Names a source set of the same workspace.
    struct Ref {
        std::string module;
        std::string name;
        auto operator<=>(const Ref&) const = default;
    };

    /// The module's folder.
    std::string module;
    std::string name;
    /// The folders of its sources, those in `generated_roots` included.
    std::vector<std::string> roots;
    /// Their files are read, but get no findings or fixes.
    std::vector<std::string> generated_roots;
    /// Jars and folders of classes that are on disk, in order.
    std::vector<std::string> classpath;
    /// The other source sets that its code can use, in order: its own module's `main` first, and indirect ones too.
    std::vector<Ref> sees;
    /// `group:artifact:version` of each dependency that has no jar on disk.
    std::vector<std::string> missing;
    /// The Java release that it is compiled for; 0 if the build does not say.
    int release = 0;
    /// Empty if the build does not say.
    std::string encoding;
    /// The build file that declares it.
    std::string from;
    /// False where a script computes something that could not be read, so that it may see more than is listed.
    bool is_exact = true;

    bool operator==(const SourceSet&) const = default;
};

/// A build file that is broken. The rest of the project is still read.
struct BuildProblem {
    std::string file;
    /// From 1; 0 if it is about the whole file.
    uint32_t line = 0;
    std::string message;
    auto operator<=>(const BuildProblem&) const = default;
};

/// One build: a Maven reactor, a Gradle build, or an IDE's project.
struct Build {
    std::string folder;
    std::vector<SourceSet> sets;
    std::vector<BuildProblem> problems;
    /// The files that were read, and those that were looked for in vain. When one changes or comes, read the build
    /// again.
    std::vector<std::string> inputs;
    /// The command that downloads what is missing, to be run in `folder`; empty if there is none.
    std::string download_command;
    /// Every folder of sources is known, so a file in no source set is not compiled.
    bool is_fully_understood = false;

    bool operator==(const Build&) const = default;
};

/// Where the build tools keep their downloads. Tests give their own.
struct BuildEnvironment {
    std::string home;
    /// Each is empty if its variable is not set.
    std::string gradle_user_home;
    std::string android_home;
    /// The installation of Maven, whose settings.xml may move the repository.
    std::string maven_home;
    /// The feature release of the JDK in use, for profiles that depend on it; 0 if there is none.
    int jdk_release = 0;
    /// As Java's `os.name` and `os.arch`, for profiles that depend on them.
    std::string os_name;
    std::string os_arch;
    /// The value of an environment variable; empty if it is not set.
    std::function<std::string(const char* name)> variable = [](const char*) { return std::string(); };
};

}  // namespace flowlens
