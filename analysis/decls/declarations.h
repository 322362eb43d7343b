// The entry to this folder: all classes of the workspace and its libraries at one revision.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/decls/symbols.h"
#include "analysis/library/library.h"
#include "analysis/project/project_map.h"

namespace flowlens {

class ForeignSources;
class Models;

struct SourceUnit {
    FileId file;
    /// It gives the source root, and the name of a compact source file's class.
    std::string path;
    std::shared_ptr<const Outline> outline;
    ProjectPlace place;
};

/// The classes of the workspace and its libraries at one revision. Making one only indexes the top-level names;
/// the rest is resolved on first use. It keeps no positions, so it holds until the hash of some Outline changes.
/// Thread-safe.
class Declarations {
public:
    /// `whole` says that `units` is all of the workspace; until then, a missing name proves nothing. The library must
    /// have the class paths of the project.
    Declarations(std::vector<SourceUnit> units, std::shared_ptr<const Library> library, NameTable& names, bool whole,
                 std::shared_ptr<const ForeignSources> foreign = nullptr,
                 std::shared_ptr<const ProjectMap> project = nullptr, std::shared_ptr<const Models> models = nullptr);
    ~Declarations();

    /// Every class in the file's Outline, outer ones first.
    std::span<const ClassSymbol* const> classes_in(FileId file) const;
    /// By a Class node of the file's Outline.
    const ClassSymbol* class_at(FileId file, NodeId node) const;
    /// By binary name, from the workspace or else a library; null if it is missing.
    const ClassSymbol* find_class(std::string_view binary_name) const;

    NameTable& names() const;
    const Library& library() const;
    const ForeignSources& foreign() const;
    /// Null unless the user has models of their own. They are only carried here, so that whatever rests on the
    /// declarations rests on them too. Read them with `models_of`.
    const Models* models() const { return models_.get(); }
    const ProjectMap& project() const { return *shared_project(); }
    const std::shared_ptr<const ProjectMap>& shared_project() const;
    /// For a file of the workspace.
    const ProjectPlace& place_of(FileId file) const;
    /// For decls/ and typing/.
    ClassLoader& loader() const { return *loader_; }

private:
    std::unique_ptr<ClassLoader> loader_;
    std::shared_ptr<const Models> models_;
};

}  // namespace flowlens
