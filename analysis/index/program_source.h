// The interface through which the analyses read the workspace. workspace/'s Snapshot implements it.
#pragma once

#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <typeindex>

#include "analysis/decls/member_key.h"
#include "analysis/index/query.h"
#include "analysis/typing/typed_body.h"

namespace flowlens {

class CallResolver;
struct MemberIr;

/// One unchanging state of the workspace, as the analyses read it. Thread-safe.
///
/// A cached result depends on what it reads here, so ask for no more than is needed: `body` rather than `parsed`.
class ProgramSource {
public:
    virtual ~ProgramSource() = default;

    virtual const std::shared_ptr<const Declarations>& declarations() const = 0;
    /// In the order of their paths.
    virtual std::span<const FileId> files() const = 0;
    virtual const std::string& path(FileId file) const = 0;
    virtual const ParsedFile& parsed(FileId file) const = 0;
    /// The same object. While a file is unchanged, every state gives the same one.
    virtual std::shared_ptr<const ParsedFile> shared_parsed(FileId file) const = 0;
    virtual const Body& body(MemberRef member) const = 0;

    /// The member that has a symbol's code or initializer, or none.
    virtual MemberRef member_of(const Origin& origin) const = 0;
    virtual MemberKey key_of(MemberRef member) const = 0;
    /// None if this state has no such member.
    virtual MemberRef member_with(MemberKey key) const = 0;

    // Computed on first use and cached. While a member and the declarations are unchanged, every state gives the same
    // objects, so the symbols of local classes can be compared.
    virtual std::shared_ptr<const TypedBody> typed(MemberRef member) const = 0;
    virtual std::shared_ptr<const MemberIr> lowered(MemberRef member) const = 0;
    // For a search through many members, which would fill the cache. They use what is cached, and keep nothing for long
    // but the types of a member that declares classes, whose symbols must stay the same.
    virtual std::shared_ptr<const TypedBody> typed_in_passing(MemberRef member) const = 0;
    virtual std::shared_ptr<const MemberIr> lowered_in_passing(MemberRef member) const = 0;

    /// The callees and callers in this state, for rules and queries. calls/ defines it, and nothing in index/ uses it.
    virtual const CallResolver& calls() const = 0;

    /// The query's result, from the cache if it still holds. With no member, it is the one for the whole workspace.
    template <Query Q>
    std::shared_ptr<const typename Q::Result> ask(MemberRef member, const std::stop_token& stop = {}) const {
        return std::static_pointer_cast<const typename Q::Result>(result(result_kind_of<Q>, member, stop));
    }

    /// Room for what an analysis works out about this state alone. It starts empty. Reading it is not recorded.
    template <class Table>
    const Table& table() const {
        return *static_cast<const Table*>(
            find_table(typeid(Table), [] { return std::shared_ptr<const void>(std::make_shared<Table>()); }));
    }

private:
    virtual const void* find_table(std::type_index type, std::shared_ptr<const void> (*make)()) const = 0;
    virtual std::shared_ptr<const void> result(const ResultKind& kind, MemberRef member,
                                               const std::stop_token& stop) const = 0;
};

}  // namespace flowlens
