// Writes POMs in few words. Coordinates are `artifact:version`, in the group `g`.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "tests/project/build_folder.h"

namespace flowlens::testing {

class MavenFolder : public BuildFolder {
public:
    /// `tag("a/b", "text")` is `<a><b>text</b></a>`.
    static std::string tag(std::string_view names, std::string_view content) {
        size_t slash = names.find('/');
        if (slash == std::string_view::npos) return fmt::format("<{0}>{1}</{0}>", names, content);
        return tag(names.substr(0, slash), tag(names.substr(slash + 1), content));
    }

    static std::string named(std::string_view name) {
        size_t colon = name.find(':');
        return tag("groupId", "g") + tag("artifactId", name.substr(0, colon)) +
               (colon == std::string_view::npos ? "" : tag("version", name.substr(colon + 1)));
    }

    static std::string dependency(std::string_view name, const std::string& details = "") {
        return tag("dependency", named(name) + details);
    }
    static std::string uses(const std::string& dependencies) { return tag("dependencies", dependencies); }
    static std::string manages(const std::string& entries) { return tag("dependencyManagement", uses(entries)); }
    static std::string bom(std::string_view name) { return dependency(name, tag("type", "pom") + scope("import")); }
    static std::string scope(std::string_view name) { return tag("scope", name); }
    static std::string parent(std::string_view name) { return tag("parent", named(name)); }
    static std::string plugin(std::string_view artifact, const std::string& content) {
        return tag("plugin", tag("artifactId", artifact) + content);
    }

    void pom(std::string_view folder, std::string_view name, const std::string& content = "") const {
        write(fmt::format("{}/pom.xml", folder), tag("project", named(name) + content));
    }
    void app(const std::string& content) const { pom("app", "app:1", content); }
    void aggregator(std::initializer_list<const char*> modules, const std::string& content = "") const {
        std::string list;
        for (const char* module : modules) list += tag("module", module);
        app(tag("packaging", "pom") + tag("modules", list) + content);
    }

    /// Puts a POM and an empty jar into the repository.
    void install(std::string_view name, const std::string& content = "",
                 std::string_view repository = ".m2/repository") const {
        size_t colon = name.find(':');
        std::string stem =
            fmt::format("{0}/g/{1}/{2}/{1}-{2}", repository, name.substr(0, colon), name.substr(colon + 1));
        write(stem + ".pom", tag("project", named(name) + content));
        write(stem + ".jar", "");
    }
};

}  // namespace flowlens::testing
