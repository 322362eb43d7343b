#include "analysis/project/gradle/android.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "analysis/project/gradle/data_files.h"
#include "analysis/project/gradle/folder_tree.h"
#include "analysis/project/maven/artifact.h"

namespace flowlens::gradle {
namespace {

/// The names of the source sets that the variant adds to `main`. The last is the variant's own.
std::vector<std::string> variant_parts(const Project& project) {
    if (project.android_flavor.empty()) return {"debug"};
    return {project.android_flavor, "debug", project.android_flavor + "Debug"};
}

}  // namespace

void merge_android_variant(Model& model, Project& project) {
    for (const char* base : {"main", "test", "androidTest"}) {
        for (const std::string& part : variant_parts(project)) {
            std::string name = configuration_name(base, part);
            for (const std::string& root : std::vector(model.source_set(project, name).roots)) {
                add_once(model.source_set(project, base).roots, root);
            }
            for (const char* configuration : {"api", "implementation", "compileOnly"}) {
                project.configurations[configuration_name(base, configuration)].parents.push_back(
                    configuration_name(name, configuration));
            }
        }
    }
    std::erase_if(project.source_sets,
                  [](const auto& set) { return !is_one_of(set.first, {"main", "test", "androidTest"}); });
}

void add_android_jars(const Project& project, const BuildEnvironment& environment, BuildFiles& files, SourceSet& set) {
    const std::string& top = project.settings->folder;
    std::string sdk = parse_properties(files.read(top + "/local.properties").value_or(""))["sdk.dir"];
    sdk = sdk.empty() ? environment.android_home : resolve_path(top, sdk);
    std::string platform = project.android_platform;
    if (!is_known(platform) || !maven::is_plain_name(platform)) {
        set.is_exact = false;
        platform = "android-";
        for (const std::string& name : sdk.empty() ? std::vector<std::string>() : files.list(sdk + "/platforms")) {
            if (name.starts_with("android-") && leading_number(name.substr(8)) > leading_number(platform.substr(8)))
                platform = name;
        }
    }
    if (std::string jar = fmt::format("{}/platforms/{}/android.jar", sdk, platform);
        !sdk.empty() && files.has_file(jar)) {
        set.classpath.insert(set.classpath.begin(), jar);
    } else {
        set.missing.push_back("android:platform:" + platform.substr(8));
    }
    for (const char* kind : {"compile_r_class_jar", "compile_and_runtime_not_namespaced_r_class_jar"}) {
        std::string folder =
            fmt::format("{}/intermediates/{}/{}", project.output_folder(), kind, variant_parts(project).back());
        files.list(folder);
        for (const std::string& path : files_under(folder)) {
            if (path.ends_with("R.jar")) set.classpath.push_back(fmt::format("{}/{}", folder, path));
        }
    }
}

}  // namespace flowlens::gradle
