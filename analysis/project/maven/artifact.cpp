#include "analysis/project/maven/artifact.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace flowlens::maven {

std::string Coordinates::text() const { return fmt::format("{}:{}:{}", group, artifact, version); }

std::string_view Dependency::file_extension() const {
    static constexpr std::array<std::string_view, 11> jar_types{
        "",        "test-jar",    "bundle",        "maven-plugin",  "ejb", "ejb-client", "java-source",
        "javadoc", "modular-jar", "classpath-jar", "eclipse-plugin"};
    return std::ranges::find(jar_types, type) != jar_types.end() ? "jar" : type;
}

std::string_view Dependency::file_classifier() const {
    if (!classifier.empty()) return classifier;
    if (type == "test-jar") return "tests";
    if (type == "ejb-client") return "client";
    if (type == "java-source") return "sources";
    return type == "javadoc" ? type : "";
}

std::string Dependency::make_key() const {
    return fmt::format("{}:{}:{}:{}", coordinates.group, coordinates.artifact, file_extension(), file_classifier());
}

bool is_plain_name(std::string_view text) {
    return !text.empty() && !text.starts_with('.') && text.find_first_of("/\\:{") == std::string_view::npos;
}

}  // namespace flowlens::maven
