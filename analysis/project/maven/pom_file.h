// One POM as it is written, before it inherits anything and before its properties are filled in.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <memory>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/project/maven/artifact.h"
#include "analysis/project/xml_file.h"

namespace flowlens::maven {

/// Owns the texts that are computed, so that all texts of a model can be views.
class TextPool {
public:
    std::string_view keep(std::string text) { return texts_.emplace_back(std::move(text)); }

private:
    std::deque<std::string> texts_;
};

struct WrittenDependency {
    Dependency dependency;
    pugi::xml_node element;
};

/// The `<project>` itself or one of its profiles, which hold the same kinds of things.
struct PomSection {
    const XmlFile* file = nullptr;
    pugi::xml_node element;
    absl::flat_hash_map<std::string_view, std::string_view> properties;
    std::vector<WrittenDependency> dependencies;
    /// From `<dependencyManagement>`: the BOMs, and the rest.
    std::vector<WrittenDependency> imports;
    std::vector<WrittenDependency> managed;
};

class PomFile {
public:
    PomFile(std::unique_ptr<XmlFile> xml, TextPool& texts);

    const XmlFile& xml() const { return *xml_; }
    const std::string& folder() const { return folder_; }
    pugi::xml_node root() const { return xml_->root(); }
    /// The group and the version are those of `<parent>` if it has none of its own.
    const Coordinates& coordinates() const { return coordinates_; }
    /// For the root or a profile.
    const PomSection& section(pugi::xml_node element);

private:
    std::unique_ptr<XmlFile> xml_;
    TextPool& texts_;
    std::string folder_;
    Coordinates coordinates_;
    std::deque<PomSection> sections_;
};

/// From the children `<groupId>`, `<artifactId>` and `<version>`.
Coordinates coordinates_in(pugi::xml_node element);

inline bool has_placeholder(std::string_view text) { return text.find("${") != std::string_view::npos; }

}  // namespace flowlens::maven
