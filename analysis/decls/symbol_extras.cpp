// Loads the annotations, thrown types and parameter names of symbols, from sources and class files.

#include "analysis/decls/symbol_extras.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "analysis/decls/annotation_resolver.h"
#include "analysis/decls/class_loader.h"
#include "analysis/decls/signature_reader.h"
#include "analysis/decls/type_resolver.h"

namespace flowlens {
namespace {

using AnnotationBuffer = std::vector<Annotation>;

/// An annotation that is both for declarations and for types is in a class file twice.
Annotations store_annotations(Arena& arena, const AnnotationBuffer& found) {
    AnnotationBuffer own;
    AnnotationBuffer inside_type;
    for (const Annotation& annotation : found) {
        if (!annotation.type_path.empty()) {
            inside_type.push_back(annotation);
        } else if (std::ranges::none_of(own, [&](const Annotation& earlier) {
                       return earlier.is(annotation.names.front()) &&
                              std::ranges::equal(earlier.elements, annotation.elements);
                   })) {
            own.push_back(annotation);
        }
    }
    return {arena.copy(own), arena.copy(inside_type)};
}

/// The declaration's own annotations, and then those of each parameter.
std::vector<AnnotationBuffer> library_annotations(Types& types, const ClassSymbol& owner,
                                                  std::span<const ClassFile::Annotation> stored, uint32_t arity) {
    using Place = ClassFile::Annotation::Place;
    std::vector<AnnotationBuffer> lists(1 + arity);
    for (const ClassFile::Annotation& read : stored) {
        if (read.place != Place::Declaration && read.parameter >= arity) continue;
        auto* type = types.loader().class_by_internal_name(internal_name_of(read.name), owner.details->class_file);
        Annotation annotation = named_annotation(types.arena(), {&read.name, 1}, type);
        annotation.elements = read.elements;
        annotation.type_path = read.type_path;
        size_t list = read.place == Place::Parameter ? 1 + read.parameter : arity - read.parameter;
        lists[read.place == Place::Declaration ? 0 : list].push_back(annotation);
    }
    return lists;
}

/// Lombok copies what a field's annotations say about null to the results and parameters that stand for the field.
std::vector<AnnotationBuffer> copied_by_lombok(const MethodSymbol& method) {
    const FieldAccess& access = method.field_access();
    bool is_stored = access.kind == FieldAccess::Set || access.kind == FieldAccess::With ||
                     access.kind == FieldAccess::Construct || access.kind == FieldAccess::BuilderSet;
    std::vector<AnnotationBuffer> lists(1 + method.arity);
    if (!is_stored && access.kind != FieldAccess::Get) return lists;
    for (size_t i = 0; i < access.fields.size(); ++i) {
        Annotations of_field = access.fields[i]->annotations();
        for (std::span<const Annotation> part : {of_field.own, of_field.inside_type}) {
            std::ranges::copy_if(part, std::back_inserter(lists[is_stored ? 1 + i : 0]), [](const Annotation& each) {
                return absl::StrContains(absl::AsciiStrToLower(std::string(each.simple_name)), "null");
            });
        }
    }
    return lists;
}

/// The Parameters that are written for a method: in its header or, for a canonical constructor, in its record's.
std::span<const NodeId> parameter_nodes(const MethodSymbol& method) {
    const Tree& tree = *method.owner->details->tree;
    if (method.is_from_lombok()) return {};
    if (method.is_constructor() && method.has(Flag::Compact | Flag::Implicit)) {
        return tree.children(tree.as<ast::Class>(method.owner->origin.node).components);
    }
    return method.is_written() ? tree.children(tree.as<ast::Method>(method.origin.node).parameters)
                               : std::span<const NodeId>();
}

}  // namespace

Symbol::Extras& ClassLoader::extras_of(const Symbol& symbol, Arena& arena) {
    if (!symbol.extras_) symbol.extras_.store(arena.make<Symbol::Extras>(), std::memory_order_release);
    return *symbol.extras_;
}

void ClassLoader::set_annotations(const Symbol& symbol, Arena& arena, std::span<const AnnotationBuffer> lists) {
    auto is_empty = [](const AnnotationBuffer& list) { return list.empty(); };
    if (std::ranges::all_of(lists, is_empty)) return;
    Symbol::Extras& extras = extras_of(symbol, arena);
    extras.annotations = store_annotations(arena, lists.front());
    if (!std::ranges::all_of(lists.subspan(1), is_empty)) {
        std::vector<Annotations> of_parameters;
        of_parameters.reserve(lists.size() - 1);
        for (const AnnotationBuffer& list : lists.subspan(1)) of_parameters.push_back(store_annotations(arena, list));
        extras.parameter_annotations = arena.copy(of_parameters);
    }
    // The log is the one that `resolve` has set up for this part.
    const Reads& reads = ReadLog::current()->reads;
    if (!reads.names.empty() || reads.all_declarations || reads.broken_declarations) {
        extras.annotation_reads = arena.make<Reads>(reads);
    }
}

void ClassLoader::load_annotations(const ClassSymbol& symbol) {
    const ClassSymbol::Details& details = *symbol.details;
    Types types(*this, *details.arena);
    if (details.class_file) {
        set_annotations(symbol, types.arena(), library_annotations(types, symbol, details.class_file->annotations, 0));
    } else if (details.tree && !symbol.is_from_lombok()) {
        AnnotationResolver resolver(types, *details.tree, *details.body_scope->parent);
        set_annotations(symbol, types.arena(), std::array{resolver.of_declaration(symbol.origin.node)});
    }
}

void ClassLoader::load_annotations(const FieldSymbol& field) {
    const ClassSymbol::Details& details = *field.owner->details;
    Types types(*this, *details.arena);
    if (details.class_file) {
        const ClassFile::Member& read = details.class_file->fields[field.library_index_];
        return set_annotations(field, types.arena(), library_annotations(types, *field.owner, read.annotations, 0));
    }
    AnnotationResolver resolver(types, *details.tree, *details.body_scope);
    AnnotationBuffer found = field.declaration_
                                 ? resolver.of_declaration(field.declaration_, (*details.tree)[field.origin.node].data)
                                 : resolver.of_declaration(field.origin.node);
    set_annotations(field, types.arena(), {&found, 1});
}

void ClassLoader::load_annotations(const MethodSymbol& method) {
    const ClassSymbol::Details& details = *method.owner->details;
    Types types(*this, *details.arena);
    if (details.class_file) {
        const ClassFile::Member& read = details.class_file->methods[method.library_index_];
        return set_annotations(method, types.arena(),
                               library_annotations(types, *method.owner, read.annotations, method.arity));
    }
    if (method.is_from_lombok()) return set_annotations(method, types.arena(), copied_by_lombok(method));
    AnnotationResolver resolver(types, *details.tree, *details.body_scope);
    std::vector<AnnotationBuffer> lists(1);
    // A record's implicit accessor has the annotations of its component. Other implicit methods have none.
    if (method.origin.node != method.owner->origin.node) lists.front() = resolver.of_declaration(method.origin.node);
    for (NodeId parameter : parameter_nodes(method)) {
        bool is_sound = details.tree->is(parameter, Kind::Parameter);
        lists.push_back(is_sound ? resolver.of_declaration(parameter) : AnnotationBuffer());
    }
    set_annotations(method, types.arena(), lists);
}

void ClassLoader::load_thrown(const MethodSymbol& method) {
    const ClassSymbol::Details& details = *method.owner->details;
    Types types(*this, *details.arena);
    TypeList thrown;
    if (details.class_file) {
        const ClassFile::Member& read = details.class_file->methods[method.library_index_];
        // A signature lists the thrown types only if one of them is a type variable.
        size_t in_signature = read.signature.find('^');
        std::string_view listed = in_signature == std::string::npos
                                      ? std::string_view(read.exceptions)
                                      : std::string_view(read.signature).substr(in_signature);
        if (listed.empty()) return;
        thrown = SignatureReader(types, *method.owner, listed).read_thrown(method.type().type_parameters);
    } else if (method.is_written()) {
        NodeId written = details.tree->as<ast::Method>(method.origin.node).exceptions;
        if (!written) return;
        const Scope* scope = details.body_scope->extend(
            types.arena(), {.kind = Scope::MethodTypeParameters, .type_parameters = method.type().type_parameters});
        thrown = TypeResolver(types, *details.tree).resolve_all(written, *scope);
    }
    if (!thrown.empty()) extras_of(method, types.arena()).thrown = thrown;
}

void ClassLoader::load_parameter_names(const MethodSymbol& method) {
    const ClassSymbol::Details& details = *method.owner->details;
    std::vector<Name> found;
    if (details.class_file) {
        const std::string& listed = details.class_file->methods[method.library_index_].parameter_names;
        if (listed.empty()) return;
        for (const std::string& name : std::vector<std::string>(absl::StrSplit(listed, ';'))) {
            found.push_back(names_.intern(name));
        }
    } else {
        for (NodeId parameter : parameter_nodes(method)) found.push_back((*details.tree)[parameter].name);
    }
    if (method.arity == 0 || found.size() < method.arity) return;
    // A constructor's hidden parameters come first.
    extras_of(method, *details.arena).parameter_names = details.arena->copy(std::span(found).last(method.arity));
}

Annotations ClassLoader::package_annotations(const ClassSymbol& symbol) {
    if (!symbol.in_workspace()) {
        std::string name = internal_name_of(symbol.package.text()) + "/package-info";
        const LibraryClass* file = symbol.details->class_file;
        const ClassSymbol* info = file ? library_class(name, file->store->find(name)) : nullptr;
        return info ? info->annotations() : Annotations();
    }
    auto found = package_infos_.find(symbol.package);
    if (found == package_infos_.end()) return {};
    const SourceUnit& unit = symbol.details->body_scope->file->unit();
    UnitEntry* nearest = nearest_unit(found->second, &unit, unit.place.root ? unit.place.set : SourceSetId());
    if (!nearest) return {};
    UnitEntry& info = *nearest;
    auto loading = lock();
    const FileScope& file = *enter(info);
    auto [entry, is_new] = package_annotations_.try_emplace(info.unit.file);
    if (is_new) {
        ReadLog log({});
        Types types(*this, arena_);
        AnnotationBuffer written;
        for (NodeId node : file.tree().children(file.tree().as<ast::File>(file.tree().root()).package_annotations)) {
            written.push_back(AnnotationResolver(types, file.tree(), file.scope()).resolve(node));
        }
        entry->second = {store_annotations(arena_, written), std::move(log).finish()};
    }
    note_reads(entry->second.second);
    return entry->second.first;
}

}  // namespace flowlens
