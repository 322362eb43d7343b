// Bytes as the files of a small Gradle build, with a zero byte between two files.

#include <array>
#include <cstdint>

#include "analysis/project/gradle/gradle_build.h"
#include "tests/fuzz/build_home.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace flowlens;
    static constexpr std::array paths{"project/build.gradle",
                                      "project/m/build.gradle.kts",
                                      "project/settings.gradle",
                                      "project/gradle/libs.versions.toml",
                                      "project/gradle.properties",
                                      "project/gradle.lockfile",
                                      ".gradle/caches/modules-2/files-2.1/g/a/1/sum/a-1.module"};
    testing::check_build(paths, {data, size}, [](const BuildEnvironment& environment) {
        return read_gradle_build(environment.home + "/project", environment).build;
    });
    return 0;
}
