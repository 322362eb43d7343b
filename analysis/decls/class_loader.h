// Makes symbols from Outlines and class files, and resolves their parts on first use.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>
#include <absl/container/node_hash_map.h>

#include <array>
#include <mutex>

#include "analysis/decls/file_scope.h"
#include "analysis/decls/read_log.h"

namespace flowlens {

/// The classes that the language itself refers to. The boxes come first, in the order of their primitives.
enum class KnownClass : uint8_t {
    Boolean,
    Byte,
    Short,
    Character,
    Integer,
    Long,
    Float,
    Double,
    Void,
    Object,
    String,
    Class,
    Enum,
    Record,
    Annotation,
    Iterable,
    Iterator,
    Cloneable,
    Serializable,
    Count,
};

/// Where a class is written, and whose memory holds its symbols.
struct SourcePlace {
    const Tree* tree = nullptr;
    Origin origin;
    const Scope* scope = nullptr;
    Arena* arena = nullptr;
};

/// Makes the symbols of one Declarations, and resolves each of their parts on first use.
///
/// One recursive lock covers all loading, since parts need each other in any order. A resolved part is marked with an
/// atomic bit and never changes, so reading it takes no lock.
class ClassLoader {
public:
    enum Part : uint16_t {
        OwnType = 1,
        Parents = 2,
        Ancestors = 4,
        Supertypes = 8,
        Members = 16,
        MemberClasses = 32,
        ConstantValue = 64,
        Annotated = 128,
        Thrown = 256,
        ParameterNames = 512,
    };

    ClassLoader(std::vector<SourceUnit> units, std::shared_ptr<const Library> library, NameTable& names, bool whole,
                std::shared_ptr<const ForeignSources> foreign, std::shared_ptr<const ProjectMap> project);

    NameTable& names() const { return names_; }
    const Library& library() const { return *library_; }
    const ForeignSources& foreign() const { return *foreign_; }
    const std::shared_ptr<const ProjectMap>& project() const { return project_; }
    bool sees_whole_workspace() const { return whole_; }
    Name constructor_name() const { return constructor_name_; }

    [[nodiscard]] std::unique_lock<std::recursive_mutex> lock() { return std::unique_lock(mutex_); }
    // These two need the lock.
    Arena& arena() { return arena_; }
    bool is_finding_parents() const { return finding_parents_ > 0; }

    /// Null if the file is not in the workspace.
    const FileScope* file_scope(FileId file);
    /// For a file of the workspace.
    const SourceUnit& unit_of(FileId file) const { return units_by_file_.at(file)->unit; }
    /// The class that the code in `from`, which may be null, gets for a name. The workspace's come before the
    /// libraries'.
    const ClassSymbol* top_level_class(Name package, Name name, const FileScope* from);
    /// Whether the workspace has another class of its name.
    bool is_declared_twice(const ClassSymbol& symbol) const;
    /// Whether the build leaves no doubt that this class of the workspace is the one that `file` gets for its name.
    bool is_chosen_by_build(const ClassSymbol& symbol, const FileScope& file) const;
    /// By a name as in class files: `java/util/Map$Entry`. `from` is the class file that has the name in it; without
    /// one, the class may be any module's.
    const ClassSymbol* class_by_internal_name(std::string_view name, const LibraryClass* from = nullptr);
    /// Null if it is missing, but never for Object and String.
    const ClassSymbol* known(KnownClass which);
    /// Unknown if the class is missing.
    const Type* known_type(KnownClass which);

    Annotations package_annotations(const ClassSymbol& symbol);
    /// Whether some file declares such a top-level class. It loads nothing.
    bool workspace_declares(Name package, Name name) const {
        return units_by_class_.contains(std::pair(package, name));
    }

    // These three need the lock. `node` is none for a member that stands at its class.
    static const MethodSymbol* implicit_method(const ClassSymbol& owner, Name name, uint32_t flags, NodeId node,
                                               const MethodType& type);
    static const FieldSymbol* implicit_field(const ClassSymbol& owner, Name name, uint32_t flags, NodeId node,
                                             const Type* type, std::optional<Constant> value);
    static Symbol::Extras& extras_of(const Symbol& symbol, Arena& arena);

    /// `base` is the type after `new` for an anonymous class, and null for a named one.
    const ClassSymbol* declare_local_class(const SourcePlace& place, uint32_t number, const Type* base);

    /// False, with the part left as it is, if it is being resolved further up the stack or that stack is too deep.
    template <class SymbolType>
    bool resolve(const SymbolType& symbol, Part part) {
        if (symbol.resolved_.load(std::memory_order_acquire) & part) return true;
        auto loading = lock();
        if (symbol.resolved_ & part) return true;
        if ((symbol.resolving_ & part) || depth_ >= deepest_loading) return false;
        symbol.resolving_ |= part;
        ++depth_;
        // Which result happens to load a part first must not matter.
        ReadLog discarded({});
        load(symbol, part);
        --depth_;
        symbol.resolved_.fetch_or(part, std::memory_order_release);
        return true;
    }

private:
    static constexpr int deepest_loading = 400;

    struct UnitEntry {
        SourceUnit unit;
        Name package;
        std::atomic<const FileScope*> scope = nullptr;
    };
    struct MemberLists {
        std::vector<const FieldSymbol*> fields;
        std::vector<const MethodSymbol*> methods;
    };

    ClassSymbol* make_class(Arena& arena, Name name, uint32_t flags, const ClassSymbol* owner, Name package,
                            std::string_view binary_name);
    /// Object or String, for when there is no JDK; null for any other name.
    const ClassSymbol* stand_in(std::string_view internal_name);
    const FileScope* enter(UnitEntry& entry);
    void load(const ClassSymbol& symbol, Part part);
    void load(const FieldSymbol& field, Part part);
    void load(const MethodSymbol& method, Part part);
    void load_ancestors(const ClassSymbol& symbol);
    /// Gives the class its own type, and returns its type parameters for their bounds to be set.
    std::vector<Type*> make_own_type(const ClassSymbol& symbol, std::span<const Name> parameters);

    // class_lookup.cpp
    /// Of files that declare one name, the first that the build shows to `from`, or else the nearest. Null if it sees
    /// none.
    UnitEntry* nearest_unit(std::span<UnitEntry* const> candidates, const SourceUnit* from, SourceSetId set) const;
    const ClassSymbol* workspace_class(Name package, Name name, const SourceUnit* from, SourceSetId set);

    // source_classes.cpp
    ClassSymbol* declare_source_class(const SourcePlace& place, const ClassSymbol* owner, uint32_t local_number);
    void add_lombok_classes(const ClassSymbol& owner, std::vector<const ClassSymbol*>& members);
    void load_source_type(const ClassSymbol& symbol);
    std::vector<const ClassSymbol*> source_parents(const ClassSymbol& symbol);
    std::vector<const Type*> source_supertypes(const ClassSymbol& symbol);

    // source_members.cpp
    MemberLists source_members(const ClassSymbol& symbol);
    MemberLists written_members(const ClassSymbol& symbol);
    FieldSymbol* source_field(const ClassSymbol& owner, NodeId node, uint32_t flags);
    const MethodSymbol* source_method(const ClassSymbol& owner, NodeId node);
    void add_implicit_methods(const ClassSymbol& owner, std::vector<const MethodSymbol*>& methods);
    const Type* source_field_type(const FieldSymbol& field);
    MethodType source_method_type(const MethodSymbol& method);

    // field_constants.cpp
    void load_source_constant(const FieldSymbol& field);

    // symbol_extras.cpp
    /// The first list is the symbol's own, and the others are those of its parameters.
    static void set_annotations(const Symbol& symbol, Arena& arena, std::span<const std::vector<Annotation>> lists);
    void load_annotations(const ClassSymbol& symbol);
    void load_annotations(const FieldSymbol& field);
    void load_annotations(const MethodSymbol& method);
    void load_thrown(const MethodSymbol& method);
    void load_parameter_names(const MethodSymbol& method);

    // library_classes.cpp
    const ClassSymbol* library_class(std::string_view internal_name, const LibraryClass* file);
    void load_library_type(const ClassSymbol& symbol);
    std::vector<const ClassSymbol*> library_parents(const ClassSymbol& symbol);
    std::vector<const Type*> library_supertypes(const ClassSymbol& symbol);
    MemberLists library_members(const ClassSymbol& symbol);
    const Type* library_field_type(const FieldSymbol& field);
    MethodType library_method_type(const MethodSymbol& method);

    std::shared_ptr<const Library> library_;
    std::shared_ptr<const ForeignSources> foreign_;
    std::shared_ptr<const ProjectMap> project_;
    NameTable& names_;
    bool whole_;
    Name constructor_name_;
    std::vector<UnitEntry> units_;
    absl::flat_hash_map<FileId, UnitEntry*> units_by_file_;
    /// By package and simple name.
    absl::flat_hash_map<std::pair<Name, Name>, absl::InlinedVector<UnitEntry*, 1>> units_by_class_;
    /// The files that annotate a package.
    absl::flat_hash_map<Name, absl::InlinedVector<UnitEntry*, 1>> package_infos_;
    std::array<std::atomic<const Type*>, static_cast<size_t>(KnownClass::Count)> known_{};

    std::recursive_mutex mutex_;
    Arena arena_;
    absl::flat_hash_map<const LibraryClass*, const ClassSymbol*> library_classes_;
    const ClassSymbol* object_stand_in_ = nullptr;
    const ClassSymbol* string_stand_in_ = nullptr;
    absl::node_hash_map<FileId, std::pair<Annotations, Reads>> package_annotations_;
    int depth_ = 0;
    int finding_parents_ = 0;
};

}  // namespace flowlens
