// Bytes as the POMs of a small build and of its repository, with a zero byte between two files.

#include <array>
#include <cstdint>

#include "analysis/project/maven/maven_build.h"
#include "tests/fuzz/build_home.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace flowlens;
    static constexpr std::array paths{"project/pom.xml", "project/m/pom.xml", ".m2/repository/g/a/1/a-1.pom",
                                      ".m2/repository/g/a/2/a-2.pom", ".m2/repository/g/b/1/b-1.pom"};
    testing::check_build(paths, {data, size}, [](const BuildEnvironment& environment) {
        return read_maven_reactor(environment.home + "/project/pom.xml", environment).build;
    });
    return 0;
}
