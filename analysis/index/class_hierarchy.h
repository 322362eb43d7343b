// Which classes, lambdas and methods of the workspace extend, implement or override which.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <stop_token>
#include <typeindex>
#include <vector>

#include "analysis/index/lambda_table.h"
#include "analysis/index/memo.h"
#include "analysis/index/name_index.h"
#include "analysis/index/node_ref.h"
#include "analysis/index/once_cell.h"
#include "analysis/index/program_source.h"

namespace flowlens {

/// The classes that one value is an instance of at once: one, or several for an intersection type.
using ClassBounds = std::vector<const ClassSymbol*>;

bool is_within(const ClassSymbol& type, const ClassBounds& bounds);

/// Finds subtypes on demand, and looks only at the files that the name index says can matter. It keeps local classes
/// alive, so their symbols can be held for as long as the hierarchy. Thread-safe.
class ClassHierarchy {
public:
    ClassHierarchy(const ProgramSource& source, const NameIndex& index);

    const ProgramSource& source() const { return source_; }
    const NameIndex& index() const { return index_; }

    /// Every class of the workspace, local and anonymous ones too, by path and then by place.
    std::vector<const ClassSymbol*> all_classes() const;
    /// The local classes of a member or, if the place has no member, the classes of its file's Outline.
    std::span<const ClassSymbol* const> classes_in(MemberRef place) const { return classes_in(place, *shared_memo_); }
    /// The workspace's classes and interfaces that are `type` or extend it. For a library's type it reads them all.
    const std::vector<const ClassSymbol*>& subtypes(const ClassSymbol& type) const;
    /// The workspace's subtypes of all the bounds, without those that surely inherit `method` from a library.
    std::vector<const ClassSymbol*> receivers(const ClassBounds& bounds, Name method) const;
    /// The workspace's written methods that override or implement `method`, abstract ones too.
    std::vector<const MethodSymbol*> overriders(const MethodSymbol& method) const;

    const LambdaTable& lambda_table(const std::stop_token& stop) const;
    /// The lambdas and method references whose target is the interface `type`, or extends it.
    std::vector<FunctionRef> lambdas_of(const ClassSymbol& type, const std::stop_token& stop = {}) const;

    /// A place for what an analysis derives from the classes. It starts empty, and is shared by the states of the
    /// workspace that have the same declarations and local classes, so the symbols in it stay valid.
    template <class Table>
    const Table& shared_table() const {
        auto make = [] { return std::shared_ptr<const void>(std::make_shared<Table>()); };
        return *static_cast<const Table*>(shared_memo_->tables.get(typeid(Table), make).get());
    }

private:
    struct ClassMemo {
        /// Keeps the symbols below alive.
        std::shared_ptr<const Declarations> declarations;
        Memo<MemberRef, std::shared_ptr<const TypedBody>> with_classes;
        Memo<const ClassSymbol*, std::vector<const ClassSymbol*>> subtypes;
        Memo<std::type_index, std::shared_ptr<const void>> tables;
    };
    struct ClassMemoQuery;

    const ClassMemo& memo_for(const ClassSymbol& type) const;
    std::span<const ClassSymbol* const> classes_in(MemberRef place, const ClassMemo& memo) const;
    std::vector<const ClassSymbol*> find_subtypes(const ClassSymbol& type) const;

    const ProgramSource& source_;
    const NameIndex& index_;
    /// Shared by the states that have the same declarations and local classes.
    std::shared_ptr<const ClassMemo> shared_memo_;
    /// For the subtypes of a local class, whose symbol other states may not share.
    ClassMemo local_memo_;
    mutable OnceCell<std::unique_ptr<const LambdaTable>> lambda_table_;
};

/// Sorts the workspace's symbols by path and then by place, and removes repeats.
template <class SymbolType>
void sort_symbols(const ProgramSource& source, std::vector<const SymbolType*>& symbols) {
    std::ranges::sort(symbols);
    symbols.erase(std::unique(symbols.begin(), symbols.end()), symbols.end());
    std::ranges::sort(symbols, [&](const Symbol* one, const Symbol* other) {
        FileId file = one->origin.file;
        if (file != other->origin.file) return source.path(file) < source.path(other->origin.file);
        return name_range(source.parsed(file), one->origin) < name_range(source.parsed(file), other->origin);
    });
}

}  // namespace flowlens
