#include "analysis/decls/declarations.h"

#include <utility>

#include "analysis/decls/class_loader.h"

namespace flowlens {

Declarations::Declarations(std::vector<SourceUnit> units, std::shared_ptr<const Library> library, NameTable& names,
                           bool whole, std::shared_ptr<const ForeignSources> foreign,
                           std::shared_ptr<const ProjectMap> project, std::shared_ptr<const Models> models)
    : loader_(std::make_unique<ClassLoader>(std::move(units), std::move(library), names, whole, std::move(foreign),
                                            std::move(project))),
      models_(std::move(models)) {}

Declarations::~Declarations() = default;

std::span<const ClassSymbol* const> Declarations::classes_in(FileId file) const {
    const FileScope* scope = loader_->file_scope(file);
    return scope ? scope->classes() : ClassList();
}

const ClassSymbol* Declarations::class_at(FileId file, NodeId node) const {
    const FileScope* scope = loader_->file_scope(file);
    return scope ? scope->class_at(node) : nullptr;
}

const ClassSymbol* Declarations::find_class(std::string_view binary_name) const {
    return loader_->class_by_internal_name(internal_name_of(binary_name));
}

NameTable& Declarations::names() const { return loader_->names(); }
const Library& Declarations::library() const { return loader_->library(); }
const ForeignSources& Declarations::foreign() const { return loader_->foreign(); }

const std::shared_ptr<const ProjectMap>& Declarations::shared_project() const { return loader_->project(); }
const ProjectPlace& Declarations::place_of(FileId file) const { return loader_->unit_of(file).place; }

}  // namespace flowlens
