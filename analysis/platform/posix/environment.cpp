#include "analysis/platform/environment.h"

#include <absl/strings/str_split.h>

#include <cstdlib>

namespace flowlens {

std::string environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

std::string home_folder() { return environment_variable("HOME"); }

std::vector<std::string> program_folders() {
    return absl::StrSplit(environment_variable("PATH"), ':', absl::SkipEmpty());
}

std::vector<std::string> system_jdk_folders() {
    return {"/usr/lib/jvm", "/usr/lib64/jvm", "/usr/java", "/usr/local", "/opt/java", "/opt"};
}

}  // namespace flowlens
