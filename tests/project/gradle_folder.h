// Writes Gradle builds and Gradle's cache in few words.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "tests/project/maven_folder.h"

namespace flowlens::testing {

class GradleFolder : public MavenFolder {
public:
    /// The Groovy script of `app`, with the `java-library` plugin applied.
    void script(const std::string& text) const { write("app/build.gradle", "apply plugin: 'java-library'\n" + text); }

    void cache_file(std::string_view group, std::string_view name, std::string_view extension,
                    std::string_view content) const {
        std::string_view artifact = name.substr(0, name.find(':')), version = name.substr(name.find(':') + 1);
        write(fmt::format(".gradle/caches/modules-2/files-2.1/{0}/{1}/{2}/sum-of-{3}/{1}-{2}.{3}", group, artifact,
                          version, extension),
              content);
    }

    /// Puts the POM and an empty jar of `artifact:version` into the cache, in the group `g`.
    void cache(std::string_view name, const std::string& content = "") const {
        cache_file("g", name, "pom", tag("project", named(name) + content));
        cache_file("g", name, "jar", "");
    }
};

}  // namespace flowlens::testing
