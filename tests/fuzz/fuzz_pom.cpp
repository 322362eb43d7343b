// Bytes as the POMs of a small build and of its repository, with a zero byte between two files.

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <map>
#include <random>
#include <string>
#include <string_view>

#include "analysis/project/maven/maven_build.h"
#include "tests/fuzz/expect.h"

namespace {

namespace fs = std::filesystem;

constexpr std::array<const char*, 5> pom_paths{"project/pom.xml", "project/m/pom.xml", ".m2/repository/g/a/1/a-1.pom",
                                               ".m2/repository/g/a/2/a-2.pom", ".m2/repository/g/b/1/b-1.pom"};

struct Home {
    fs::path path = fs::canonical(fs::temp_directory_path()) / ("fuzz-pom-" + std::to_string(std::random_device()()));
    ~Home() {
        std::error_code ignored;
        fs::remove_all(path, ignored);
    }
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace flowlens;
    static const Home home;
    std::string_view rest(reinterpret_cast<const char*>(data), size);
    std::map<std::string, ptrdiff_t> line_counts;
    for (const char* name : pom_paths) {
        std::string_view text = rest.substr(0, rest.find('\0'));
        rest.remove_prefix(std::min(text.size() + 1, rest.size()));
        fs::path path = home.path / name;
        fs::create_directories(path.parent_path());
        std::ofstream(path, std::ios::binary) << text;
        line_counts[path.string()] = std::ranges::count(text, '\n') + 1;
    }
    BuildEnvironment environment{.home = home.path.string(), .jdk_release = 21, .os_name = "Linux", .os_arch = "amd64"};
    Build build = read_maven_reactor((home.path / pom_paths[0]).string(), environment).build;
    for (const SourceSet& set : build.sets) {
        auto is_absolute = [](const std::string& path) { return fs::path(path).is_absolute(); };
        testing::expect(std::ranges::all_of(set.roots, is_absolute) && std::ranges::all_of(set.classpath, is_absolute),
                        "paths are absolute");
    }
    for (const BuildProblem& problem : build.problems) {
        auto count = line_counts.find(problem.file);
        testing::expect(count == line_counts.end() || problem.line <= count->second, "a problem lies in its file");
    }
    return 0;
}
