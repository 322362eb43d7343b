#include "analysis/project/eclipse.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include <map>
#include <memory>
#include <string_view>
#include <utility>

#include "analysis/project/ide_module.h"
#include "analysis/project/maven/invocation.h"
#include "analysis/project/xml_file.h"

namespace flowlens {
namespace {

class EclipseReader {
public:
    EclipseReader(std::string folder, const BuildEnvironment& environment)
        : folder_(std::move(folder)), environment_(environment) {}

    Build read(const std::vector<std::string>& projects) {
        std::vector<IdeModule> modules;
        for (const std::string& project : projects) {
            std::unique_ptr<XmlFile> description = XmlFile::read(files_, project + "/.project", "projectDescription");
            std::string name(description ? text_of(description->root().child("name")) : "");
            if (name.empty()) name = project.substr(project.rfind('/') + 1);
            folders_by_name_.try_emplace(name, project);
            modules.push_back({.name = name, .folder = project, .from = project + "/.classpath"});
        }
        for (IdeModule& module : modules) read_project(module);
        return build_of_ide_modules(folder_, std::move(modules), files_);
    }

private:
    void read_project(IdeModule& module) {
        std::unique_ptr<XmlFile> file = XmlFile::read(files_, module.from, "classpath");
        if (!file) {
            module.is_exact = false;
            return;
        }
        for (pugi::xml_node entry : file->root().children("classpathentry")) add_entry(module, entry);
        std::string source = preference(module, "org.eclipse.jdt.core", "org.eclipse.jdt.core.compiler.source");
        if (!source.empty()) module.release = parse_java_release(source);
        module.encoding = preference(module, "org.eclipse.core.resources", "encoding/<project>");
    }

    void add_entry(IdeModule& module, pugi::xml_node entry) {
        auto has_flag = [&](const char* name) {
            return entry.child("attributes").find_child_by_attribute("name", name).attribute("value").as_bool();
        };
        auto add = [&](std::string target, bool is_module) {
            module.entries.push_back(
                {std::move(target), is_module, has_flag("test"), entry.attribute("exported").as_bool()});
        };
        std::string_view kind = entry.attribute("kind").value();
        std::string_view path = entry.attribute("path").value();
        if (kind == "src" && path.starts_with('/')) {
            add(std::string(path.substr(1)), true);
        } else if (kind == "src") {
            bool is_generated = path.starts_with(".apt_generated") || path.starts_with("target/");
            module.roots.push_back({resolve_path(module.folder, path), has_flag("test"), is_generated});
        } else if (kind == "lib") {
            add(library_path(module, path), false);
        } else if (kind == "var" && path.starts_with("M2_REPO/")) {
            if (repository_.empty())
                repository_ = maven::read_invocation(folder_, environment_, files_).local_repository;
            add(resolve_path(repository_, path.substr(path.find('/') + 1)), false);
        } else if (kind == "con" && path.starts_with("org.eclipse.jdt.launching.JRE_CONTAINER")) {
            // It may end in an execution environment, such as `JavaSE-17`.
            size_t at = path.rfind("SE-");
            if (at != std::string_view::npos) module.release = parse_java_release(path.substr(at + 3));
        } else if (kind == "con" || kind == "var") {
            module.is_exact = false;
        }
    }

    /// A path that begins with a slash may start at a project of the workspace.
    std::string library_path(const IdeModule& module, std::string_view path) const {
        size_t end = path.find('/', 1);
        if (path.starts_with('/') && end != std::string_view::npos) {
            auto project = folders_by_name_.find(std::string(path.substr(1, end - 1)));
            if (project != folders_by_name_.end()) return resolve_path(project->second, path.substr(end + 1));
        }
        return resolve_path(module.folder, path);
    }

    std::string preference(const IdeModule& module, const std::string& plugin, const std::string& key) {
        std::string text = files_.read(module.folder + "/.settings/" + plugin + ".prefs").value_or("");
        std::string prefix = key + '=';
        for (auto line : absl::StrSplit(text, '\n')) {
            if (line.substr(0, prefix.size()) == prefix) {
                return std::string(absl::StripAsciiWhitespace(line.substr(prefix.size())));
            }
        }
        return {};
    }

    std::string folder_;
    const BuildEnvironment& environment_;
    BuildFiles files_;
    std::map<std::string, std::string> folders_by_name_;
    std::string repository_;
};

}  // namespace

Build read_eclipse_build(const std::string& folder, const std::vector<std::string>& projects,
                         const BuildEnvironment& environment) {
    return EclipseReader(folder, environment).read(projects);
}

}  // namespace flowlens
