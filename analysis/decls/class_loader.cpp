#include "analysis/decls/class_loader.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <cassert>

#include "analysis/base/limits.h"
#include "analysis/decls/foreign_sources.h"
#include "analysis/decls/types.h"

namespace flowlens {
namespace {

constexpr std::array<std::string_view, static_cast<size_t>(KnownClass::Count)> known_class_names = {
    "java.lang.Boolean",    "java.lang.Byte",     "java.lang.Short",
    "java.lang.Character",  "java.lang.Integer",  "java.lang.Long",
    "java.lang.Float",      "java.lang.Double",   "java.lang.Void",
    "java.lang.Object",     "java.lang.String",   "java.lang.Class",
    "java.lang.Enum",       "java.lang.Record",   "java.lang.annotation.Annotation",
    "java.lang.Iterable",   "java.util.Iterator", "java.lang.Cloneable",
    "java.io.Serializable",
};

}  // namespace

ClassLoader::ClassLoader(std::vector<SourceUnit> units, std::shared_ptr<const Library> library, NameTable& names,
                         bool whole, std::shared_ptr<const ForeignSources> foreign,
                         std::shared_ptr<const ProjectMap> project)
    : library_(std::move(library)),
      foreign_(foreign ? std::move(foreign) : std::make_shared<const ForeignSources>()),
      project_(project ? std::move(project) : std::make_shared<const ProjectMap>()),
      names_(names),
      whole_(whole),
      constructor_name_(names.intern("<init>")),
      units_(units.size()) {
    units_by_file_.reserve(units.size());
    units_by_class_.reserve(units.size());
    for (size_t i = 0; i < units.size(); ++i) {
        UnitEntry& entry = units_[i];
        entry.unit = std::move(units[i]);
        const Tree& tree = entry.unit.outline->tree;
        auto file = tree.as<ast::File>(tree.root());
        entry.package = names.intern(dotted_name(tree, file.package));
        units_by_file_[entry.unit.file] = &entry;
        if (file.package_annotations) package_infos_[entry.package].push_back(&entry);
        for (NodeId type : tree.children(file.types)) {
            if (tree[type].name) units_by_class_[{entry.package, tree[type].name}].push_back(&entry);
        }
    }
}

const FileScope* ClassLoader::file_scope(FileId file) {
    auto entry = units_by_file_.find(file);
    return entry == units_by_file_.end() ? nullptr : enter(*entry->second);
}

const FileScope* ClassLoader::enter(UnitEntry& entry) {
    if (const FileScope* entered = entry.scope.load(std::memory_order_acquire)) return entered;
    auto loading = lock();
    if (entry.scope) return entry.scope;
    auto* file = arena_.make<FileScope>(*this, entry.unit, entry.package);
    const Tree& tree = file->tree();
    for (NodeId node : tree.children(tree.as<ast::File>(tree.root()).types)) {
        if (!tree.is(node, Kind::Class)) continue;
        SourcePlace place{&tree, {entry.unit.file, {}, node}, &file->scope(), &arena_};
        file->add(*declare_source_class(place, nullptr, 0));
    }
    for (const ClassSymbol* symbol : file->classes()) {
        if (foreign_->may_add_members(*symbol)) symbol->details->may_have_lost_members = true;
    }
    entry.scope.store(file, std::memory_order_release);
    return file;
}

const Type* ClassLoader::known_type(KnownClass which) {
    auto& slot = known_[static_cast<size_t>(which)];
    if (const Type* type = slot.load(std::memory_order_acquire)) return type;
    auto loading = lock();
    const ClassSymbol* symbol = class_by_internal_name(internal_name_of(known_class_names[static_cast<size_t>(which)]));
    slot.store(symbol ? symbol->raw_type() : unknown_type(), std::memory_order_release);
    return slot;
}

const ClassSymbol* ClassLoader::known(KnownClass which) { return known_type(which)->symbol; }

const ClassSymbol* ClassLoader::stand_in(std::string_view internal_name) {
    bool is_string = internal_name == "java/lang/String";
    if (!is_string && internal_name != "java/lang/Object") return nullptr;
    auto loading = lock();
    const ClassSymbol*& symbol = is_string ? string_stand_in_ : object_stand_in_;
    if (symbol) return symbol;
    std::string name = is_string ? "String" : "Object";
    uint32_t flags = Flag::Public | (is_string ? uint32_t{Flag::Final} : 0);
    symbol = make_class(arena_, names_.intern(name), flags, nullptr, names_.intern("java.lang"), "java.lang." + name);
    return symbol;
}

ClassSymbol* ClassLoader::make_class(Arena& arena, Name name, uint32_t flags, const ClassSymbol* owner, Name package,
                                     std::string_view binary_name) {
    auto* symbol = arena.make<ClassSymbol>();
    symbol->name = name;
    symbol->flags = flags;
    symbol->owner = owner;
    symbol->package = package;
    symbol->binary_name = arena.copy_text(binary_name);
    symbol->raw_type_ = {.kind = TypeKind::Class, .symbol = symbol};
    symbol->details = arena.make<ClassSymbol::Details>(this, &arena);
    symbol->details->type = symbol->raw_type();
    symbol->details->has_generic_outer = owner && !symbol->is_static() && owner->details->is_generic();
    for (size_t box = 0; box <= static_cast<size_t>(KnownClass::Double); ++box) {
        if (binary_name == known_class_names[box]) symbol->details->boxed_primitive = basic_type(TypeKind(box));
    }
    return symbol;
}

std::vector<Type*> ClassLoader::make_own_type(const ClassSymbol& symbol, std::span<const Name> parameters) {
    Arena& arena = *symbol.details->arena;
    Types types(*this, arena);
    std::vector<Type*> variables;
    variables.reserve(parameters.size());
    for (Name name : parameters) variables.push_back(types.variable(name));
    auto* type = arena.make<Type>(*symbol.raw_type());
    type->arguments = arena.copy(TypeBuffer(variables.begin(), variables.end()));
    symbol.details->type = type;
    if (symbol.details->has_generic_outer) type->inner = symbol.owner->type();
    return variables;
}

void ClassLoader::load(const ClassSymbol& symbol, Part part) {
    ClassSymbol::Details& details = *symbol.details;
    Arena& arena = *details.arena;
    switch (part) {
        case OwnType:
            if (details.is_generic()) details.tree ? load_source_type(symbol) : load_library_type(symbol);
            break;
        case Parents:
            ++finding_parents_;
            if (&symbol != known(KnownClass::Object)) {
                details.parents = arena.copy(details.tree ? source_parents(symbol) : library_parents(symbol));
            }
            --finding_parents_;
            break;
        case Ancestors: load_ancestors(symbol); break;
        case Supertypes:
            resolve(symbol, Ancestors);
            if (details.has_broken_hierarchy) {
                details.supertypes = arena.copy(std::array{unknown_type()});
            } else if (!details.parents.empty()) {
                details.supertypes = arena.copy(details.tree ? source_supertypes(symbol) : library_supertypes(symbol));
            }
            break;
        case Members: {
            MemberLists members = details.tree ? source_members(symbol) : library_members(symbol);
            details.fields = arena.copy(members.fields);
            details.methods = arena.copy(members.methods);
            details.fields_by_name = {arena, std::move(members.fields)};
            details.methods_by_name = {arena, std::move(members.methods)};
            break;
        }
        case MemberClasses:
            if (details.class_file) {
                std::vector<const ClassSymbol*> members;
                for (const auto& member : details.class_file->member_classes) {
                    const LibraryClass* file = library_->find_named_by(member.name, *details.class_file);
                    if (const ClassSymbol* found = library_class(member.name, file)) members.push_back(found);
                }
                details.member_classes = arena.copy(members);
            }
            break;
        case Annotated: load_annotations(symbol); break;
        default: assert(!"a class has no such part");
    }
}

void ClassLoader::load_ancestors(const ClassSymbol& symbol) {
    ClassSymbol::Details& details = *symbol.details;
    std::vector<const ClassSymbol*> found = {&symbol};
    absl::flat_hash_set<const ClassSymbol*> seen = {&symbol};
    for (size_t i = 0; i < found.size() && !details.has_broken_hierarchy; ++i) {
        resolve(*found[i], Parents);
        const Tree* tree = found[i]->details->tree;
        if (tree && foreign_->may_add_parents(*found[i], *tree)) details.has_unknown_ancestor = true;
        for (const ClassSymbol* parent : found[i]->details->parents) {
            if (!parent) details.has_unknown_ancestor = true;
            if (parent == &symbol || found.size() > limits::nesting_depth) details.has_broken_hierarchy = true;
            if (parent && seen.insert(parent).second) found.push_back(parent);
        }
    }
    if (details.has_broken_hierarchy) {
        details.has_unknown_ancestor = true;
        found = {&symbol};
    }
    // Object is last among the classes, though an interface may have named it early.
    const ClassSymbol* object = known(KnownClass::Object);
    if (&symbol != object) {
        std::erase(found, object);
        auto is_interface = [](const ClassSymbol* ancestor) { return ancestor->is_interface(); };
        found.insert(std::stable_partition(found.begin() + 1, found.end(), std::not_fn(is_interface)), object);
    }
    details.ancestors = details.arena->copy(found);
}

void ClassLoader::load(const FieldSymbol& field, Part part) {
    const ClassFile* class_file = field.owner->details->class_file;
    if (part == OwnType) {
        field.type_ = class_file ? library_field_type(field) : source_field_type(field);
    } else if (part == Annotated) {
        load_annotations(field);
    } else if (class_file) {
        field.constant_ = class_file->fields[field.library_index_].constant;
    } else {
        load_source_constant(field);
    }
}

void ClassLoader::load(const MethodSymbol& method, Part part) {
    switch (part) {
        case OwnType:
            method.type_ = method.in_workspace() ? source_method_type(method) : library_method_type(method);
            break;
        case Annotated: load_annotations(method); break;
        case Thrown: load_thrown(method); break;
        case ParameterNames: load_parameter_names(method); break;
        default: assert(!"a method has no such part");
    }
}

}  // namespace flowlens
