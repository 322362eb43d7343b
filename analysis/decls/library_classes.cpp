// The symbols of the classes that are read from class files.

#include <algorithm>

#include "analysis/decls/class_loader.h"
#include "analysis/decls/signature_reader.h"

namespace flowlens {
namespace {

/// The bits that mean the same for a class, a field and a method.
uint32_t flags_of(uint16_t access) {
    constexpr std::pair<uint16_t, uint32_t> meanings[] = {
        {ClassFile::Public, Flag::Public},
        {ClassFile::Private, Flag::Private},
        {ClassFile::Protected, Flag::Protected},
        {ClassFile::Static, Flag::Static},
        {ClassFile::Final, Flag::Final},
        {ClassFile::Native, Flag::Native},
        {ClassFile::Interface, Flag::Interface},
        {ClassFile::Abstract, Flag::Abstract},
        {ClassFile::AnnotationType, Flag::AnnotationType},
        {ClassFile::Enum, Flag::Enum},
    };
    uint32_t flags = 0;
    for (auto [bit, flag] : meanings) flags |= (access & bit) ? flag : 0;
    return flags;
}

/// An inner class's constructor takes the enclosing instance first, and an enum's a name and an ordinal.
uint32_t hidden_parameters(const MethodSymbol& method) {
    if (!method.is_constructor()) return 0;
    if (method.owner->has(Flag::Enum)) return 2;
    return method.owner->owner && !method.owner->is_static() ? 1 : 0;
}

std::string_view generic_or_erased(const ClassFile::Member& member) {
    return member.signature.empty() ? member.descriptor : member.signature;
}

}  // namespace

const ClassSymbol* ClassLoader::library_class(std::string_view internal_name, const LibraryClass* file) {
    if (!file) return stand_in(internal_name);
    auto loading = lock();
    // The empty entry also ends a cycle of classes that name each other as their outer class.
    auto [entry, is_new] = library_classes_.try_emplace(file, nullptr);
    if (!is_new) return entry->second;

    std::string binary_name = binary_name_of(internal_name);
    size_t start = binary_name.rfind('.') + 1;
    std::string_view simple_name = std::string_view(binary_name).substr(start);
    const ClassSymbol* outer = nullptr;
    if (!file->outer.empty()) {
        simple_name = file->simple_name;
        if (file->outer.size() < internal_name.size()) outer = class_by_internal_name(file->outer, file);
        if (!outer) return nullptr;
    }
    uint32_t flags = flags_of(file->access);
    if (file->is_sealed) flags |= Flag::Sealed;
    if (file->is_record) flags |= Flag::Record;
    Name package = names_.intern(std::string_view(binary_name).substr(0, start ? start - 1 : 0));
    ClassSymbol* symbol = make_class(arena_, names_.intern(simple_name), flags, outer, package, binary_name);
    symbol->details->class_file = file;
    symbol->details->has_type_parameters = file->signature.starts_with('<');
    return library_classes_[file] = symbol;
}

void ClassLoader::load_library_type(const ClassSymbol& symbol) {
    Types types(*this, arena_);
    SignatureReader reader(types, symbol, symbol.details->class_file->signature);
    reader.read_bounds(make_own_type(symbol, reader.type_parameter_names()));
}

std::vector<const ClassSymbol*> ClassLoader::library_parents(const ClassSymbol& symbol) {
    const LibraryClass* file = symbol.details->class_file;
    if (!file) return {known(KnownClass::Object), nullptr};
    std::vector<const ClassSymbol*> parents = {class_by_internal_name(file->superclass, file)};
    for (const std::string& name : file->interfaces) parents.push_back(class_by_internal_name(name, file));
    return parents;
}

std::vector<const Type*> ClassLoader::library_supertypes(const ClassSymbol& symbol) {
    Types types(*this, arena_);
    const ClassFile* file = symbol.details->class_file;
    SignatureReader reader(types, symbol, file ? std::string_view(file->signature) : "");
    reader.read_bounds({});
    std::vector<const Type*> supertypes;
    for (const ClassSymbol* parent : symbol.details->parents) {
        const Type* generic = reader.read_type();
        supertypes.push_back(!parent ? unknown_type() : generic->symbol == parent ? generic : parent->raw_type());
    }
    return supertypes;
}

ClassLoader::MemberLists ClassLoader::library_members(const ClassSymbol& symbol) {
    MemberLists lists;
    const ClassFile* file = symbol.details->class_file;
    if (!file) return lists;
    auto fill = [&](Symbol& member, const ClassFile::Member& read, size_t index) {
        member.name = names_.intern(read.name);
        member.flags = flags_of(read.access);
        member.owner = &symbol;
        member.library_index_ = index;
    };
    std::vector<const FieldSymbol*> components;
    for (const ClassFile::Member& read : file->fields) {
        auto* field = arena_.make<FieldSymbol>();
        fill(*field, read, lists.fields.size());
        field->has_initializer = true;
        if (read.access & ClassFile::Volatile) field->flags |= Flag::Volatile;
        lists.fields.push_back(field);
    }
    for (const std::string& name : file->components) {
        auto field = std::ranges::find(lists.fields, names_.intern(name), &Symbol::name);
        if (field != lists.fields.end()) components.push_back(*field);
    }
    symbol.details->components = arena_.copy(components);
    for (const ClassFile::Member& read : file->methods) {
        auto* method = arena_.make<MethodSymbol>();
        fill(*method, read, lists.methods.size());
        if (method->name == constructor_name_) method->flags |= Flag::Constructor;
        if (symbol.is_interface() && !method->has(Flag::Abstract | Flag::Static | Flag::Private)) {
            method->flags |= Flag::Default;
        }
        uint32_t all = SignatureReader::count_parameters(read.descriptor);
        method->arity = all - std::min(all, hidden_parameters(*method));
        if ((read.access & ClassFile::Varargs) && method->arity > 0) method->flags |= Flag::Varargs;
        lists.methods.push_back(method);
    }
    return lists;
}

const Type* ClassLoader::library_field_type(const FieldSymbol& field) {
    Types types(*this, arena_);
    const ClassFile::Member& read = field.owner->details->class_file->fields[field.library_index_];
    return SignatureReader(types, *field.owner, generic_or_erased(read)).read_type();
}

MethodType ClassLoader::library_method_type(const MethodSymbol& method) {
    Types types(*this, arena_);
    const ClassFile::Member& read = method.owner->details->class_file->methods[method.library_index_];
    MethodType type = SignatureReader(types, *method.owner, generic_or_erased(read)).read_method();
    type.parameters = type.parameters.size() >= method.arity ? type.parameters.last(method.arity)
                                                             : arena_.copy(TypeBuffer(method.arity, unknown_type()));
    return type;
}

}  // namespace flowlens
