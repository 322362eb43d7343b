// Records what a computation reads, so that the cache can tell later whether its result still holds.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/decls/member_key.h"

namespace flowlens {

struct ResultKind;

/// What a result depends on. Every result also depends on the text of its own member, and on the workspace's
/// *structure*: its files, libraries, imports and class headers, and the members of its interfaces and records.
struct Reads {
    /// A read of another member's text, or of a cached result about that member.
    struct Code {
        MemberKey member;
        /// The kind of the member's result that was used, or null for its text.
        const ResultKind* kind = nullptr;
        uint64_t hash = 0;
        bool operator==(const Code&) const = default;
    };

    /// The fields and methods of these names, in any class. A constructor goes by the name of its class.
    std::vector<Name> names;
    /// Whether some class has a broken declaration, which may be any member.
    bool broken_declarations = false;
    bool all_declarations = false;
    /// The code of every member that declares a local or anonymous class.
    bool local_classes = false;
    bool all_code = false;
    std::vector<FileId> files;
    /// In the order in which they were read, since a change to one may make the later ones needless.
    std::vector<Code> code;

    bool reach_other_code() const { return local_classes || all_code || !files.empty() || !code.empty(); }
    void add(const Reads& other);
};

/// While it lives, it takes the reads of its thread. Symbols and snapshots note each read themselves, so an analysis
/// does nothing to be cached correctly.
class ReadLog {
public:
    /// The reads are those of a result about `subject`.
    /// The thread has no log meanwhile if they are not wanted.
    explicit ReadLog(MemberRef subject, bool are_wanted = true) : subject_(subject), outer_(current_) {
        current_ = are_wanted ? this : nullptr;
    }
    ReadLog(const ReadLog&) = delete;
    ReadLog& operator=(const ReadLog&) = delete;
    ~ReadLog() { current_ = outer_; }

    /// The innermost one of this thread, or null.
    static ReadLog* current() { return current_; }
    MemberRef subject() const { return subject_; }
    /// Without repeats.
    Reads finish() &&;

    Reads reads;

private:
    static inline thread_local ReadLog* current_ = nullptr;

    MemberRef subject_;
    ReadLog* outer_;
};

/// As in `note_read(&Reads::all_declarations)`.
inline void note_read(bool Reads::* input) {
    if (ReadLog* log = ReadLog::current()) log->reads.*input = true;
}

inline void note_reads(const Reads& reads) {
    if (ReadLog* log = ReadLog::current()) log->reads.add(reads);
}

inline void note_read(Name name) {
    ReadLog* log = ReadLog::current();
    if (log && (log->reads.names.empty() || log->reads.names.back() != name)) log->reads.names.push_back(name);
}

}  // namespace flowlens
