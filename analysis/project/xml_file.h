// A build file in XML. Entities that a document declares are never expanded or fetched.
#pragma once

#include <cstddef>
#include <memory>
#include <pugixml.hpp>
#include <string>
#include <string_view>

#include "analysis/project/build_files.h"

namespace flowlens {

class XmlFile {
public:
    /// Null if the file is absent. So is one that is broken or has another root element, which is reported.
    static std::unique_ptr<XmlFile> read(BuildFiles& files, const std::string& path, std::string_view root_name);

    const std::string& path() const { return path_; }
    pugi::xml_node root() const { return document_.document_element(); }
    BuildProblem problem_at(pugi::xml_node node, std::string message) const;

private:
    uint32_t line_at(ptrdiff_t offset) const;

    std::string path_;
    std::string bytes_;
    pugi::xml_encoding encoding_ = pugi::encoding_utf8;
    pugi::xml_document document_;
};

/// The text in an element, without the space around it. It lives as long as the file.
std::string_view text_of(pugi::xml_node element);

}  // namespace flowlens
