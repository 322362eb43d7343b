#pragma once

#include <memory>
#include <span>
#include <stop_token>
#include <vector>

#include "analysis/calls/callees.h"
#include "analysis/index/program_source.h"
#include "analysis/index/shared.h"

namespace flowlens {

class Exposure;
class LambdaTable;
class NameIndex;

/// Who extends whom in the workspace, and class hierarchy analysis. It looks only at what the name index says can
/// matter. Local classes are kept alive, so their symbols can be held as long as the hierarchy. Thread-safe.
class Hierarchy {
public:
    struct ClassMemo;

    Hierarchy(const ProgramSource& source, const NameIndex& index, World world);
    ~Hierarchy();

    /// Every class of the workspace, local and anonymous ones too, by path and then by place.
    std::vector<const ClassSymbol*> all_classes() const;
    /// The workspace's classes and interfaces that are `type` or extend it. For a library's type it reads them all.
    const std::vector<const ClassSymbol*>& subtypes(const ClassSymbol& type) const;
    /// The lambdas and method references whose target is the interface `type`, or extends it.
    std::vector<FunctionRef> lambdas_of(const ClassSymbol& type, const std::stop_token& stop = {}) const;
    /// The workspace's written methods that override or implement `method`, abstract ones too.
    std::vector<const MethodSymbol*> overriders(const MethodSymbol& method) const;

    /// By CHA. For a call that the source implies, make a CallInfo.
    Callees callees(const CallInfo& call, const std::stop_token& stop = {}) const;
    /// The implicit methods that a call may run by CHA, where `runs_implicit` is set: by path, then by place.
    std::vector<const MethodSymbol*> implicit_callees(const CallInfo& call) const;
    /// False if they are certainly incomplete, or more than `most`. It never searches for a library's subtypes.
    bool may_have_few_callees(const CallInfo& call, size_t most) const;
    /// Whether `method` is among them, at less cost.
    bool may_run(const CallInfo& call, const MethodSymbol& method) const;

    /// Outside code can name it: a library's class, one that another JVM language uses or, in an open world, a public
    /// one.
    bool is_exported(const ClassSymbol& type) const;
    /// Outside code can extend exactly this class or interface.
    bool is_extensible_outside(const ClassSymbol& type) const;

    /// Whether the workspace's Kotlin, Groovy, Scala or AspectJ code may use a class or member of that name.
    bool is_named_by_foreign_code(Name name) const;

    const Exposure& exposure() const;
    const ProgramSource& source() const { return source_; }
    const NameIndex& index() const { return index_; }
    World world() const { return world_; }

private:
    struct Dispatch;
    using Bounds = std::vector<const ClassSymbol*>;

    const ClassMemo& memo_for(const ClassSymbol& type) const;
    std::span<const ClassSymbol* const> classes_in(MemberRef place, const ClassMemo& memo) const;
    std::vector<const ClassSymbol*> find_subtypes(const ClassSymbol& type) const;
    std::vector<const ClassSymbol*> receivers(const Bounds& bounds, Name method) const;
    const Dispatch& dispatch_on(const Bounds& bounds, const MethodSymbol& method) const;
    Dispatch find_dispatch(const Bounds& bounds, const MethodSymbol& method) const;
    void add_lambdas(const Bounds& bounds, const MethodSymbol& method, Callees& callees,
                     const std::stop_token& stop) const;
    bool is_used_by_foreign_code(const ClassSymbol& type) const;
    bool outside_can_override(const MethodSymbol* method) const;
    bool may_share_subclass(const ClassSymbol& type) const;
    bool may_have_hidden_receiver(const ClassSymbol& bound, Name method) const;
    const LambdaTable& lambda_table(const std::stop_token& stop) const;

    const ProgramSource& source_;
    const NameIndex& index_;
    World world_;
    /// Shared by the states that have the same declarations and local classes.
    std::shared_ptr<const ClassMemo> shared_memo_;
    /// For questions about a local class, whose symbol other states may not share.
    std::unique_ptr<ClassMemo> local_memo_;
    mutable Shared<std::unique_ptr<const LambdaTable>> lambda_table_;
    mutable Shared<std::unique_ptr<const Exposure>> exposure_;
};

}  // namespace flowlens
