#include "analysis/workspace/result_cache.h"

#include <algorithm>
#include <cassert>

#include "analysis/base/cancellation.h"
#include "analysis/workspace/haste.h"

namespace flowlens {
namespace {

/// It has the value and the hash of a query that gives null.
ResultCache::Result missing_result(const ResultKind& kind) {
    auto result = std::make_shared<CachedResult>();
    result->kind = &kind;
    return result;
}

}  // namespace

FileVersion& ResultCache::file(FileId id) const {
    assert(files_[id]);
    return *files_[id];
}

MemberKey ResultCache::key_of(MemberRef member) const {
    if (!member) return {};
    return {member.file, file(member.file).members()[member.member].signature};
}

MemberRef ResultCache::member_with(MemberKey key) const {
    if (!key.file || !files_[key.file]) return {};
    MemberId member = file(key.file).member_with(key.signature);
    return member ? MemberRef{key.file, member} : MemberRef();
}

ResultCache::Result ResultCache::get(const ProgramSource& source, const ResultKind& kind, MemberRef member,
                                     const std::stop_token& stop) const {
    return get(
        source, kind, member, stop, [&] { return kind.compute(source, member, stop); },
        [](const void*) { return true; });
}

ResultCache::Result ResultCache::get(const ProgramSource& source, const ResultKind& kind, MemberRef member,
                                     const std::stop_token& stop, Compute compute, Suffices suffices) const {
    auto serves = [&](const Result& result) {
        return result && suffices(result->value.get()) && holds(source, *result, member, stop);
    };
    ResultSlot& slot = slot_of(kind, member);
    Result result = slot.find(kind);
    if (kind.may_lag && Haste::takes_what_is_at_hand()) {
        if (!result) result = missing_result(kind);
        note_result_read(*result, member);
        return result;
    }
    if (kind.may_lag && !(result && result->verified_in == history_.now())) Haste::take_step();
    if (!serves(result)) {
        Result fresh = make(kind, member, compute);
        Result stored = slot.replace(result.get(), fresh);
        result = stored == fresh || serves(stored) ? stored : fresh;
    }
    note_result_read(*result, member);
    return result;
}

ResultCache::Result ResultCache::find(const ProgramSource& source, const ResultKind& kind, MemberRef member) const {
    Result result = slot_of(kind, member).find(kind);
    if (!result || !holds(source, *result, member, {})) return nullptr;
    note_result_read(*result, member);
    return result;
}

void ResultCache::note_text_read(MemberRef member) const {
    ReadLog* log = ReadLog::current();
    if (log && member && member != log->subject() && !history_.has_ended())
        log->reads.code.push_back({key_of(member), nullptr, text_of(member)});
}

void ResultCache::note_text_read(FileId file) {
    ReadLog* log = ReadLog::current();
    if (log && (log->reads.files.empty() || log->reads.files.back() != file)) log->reads.files.push_back(file);
}

ResultSlot& ResultCache::slot_of(const ResultKind& kind, MemberRef member) const {
    if (!member) return kind.holds_symbols ? *workspace_.with_symbols : *workspace_.lasting;
    const FileVersion::MemberSlots& slots = file(member.file).members()[member.member];
    return kind.holds_symbols ? *slots.with_symbols : *slots.lasting;
}

uint64_t ResultCache::text_of(MemberRef member) const {
    return member ? file(member.file).members()[member.member].text : 0;
}

uint64_t ResultCache::last_change(const Reads& reads) const {
    uint64_t last = history_.last_change(reads);
    for (FileId id : reads.files) last = std::max(last, files_[id] ? files_[id]->changed_at : history_.now());
    return last;
}

bool ResultCache::holds(const ProgramSource& source, const CachedResult& result, MemberRef member,
                        const std::stop_token& stop) const {
    if (result.verified_in == history_.now()) return true;
    if (result.own_text != text_of(member) || result.last_change != last_change(result.reads())) return false;
    assert(!history_.has_ended());
    throw_if_cancelled(stop);
    bool is_hasty = Haste::takes_what_is_at_hand();
    // What is asked only to check a result is no read of the computation under way.
    ReadLog discarded(member);
    for (const Reads::Code& read : result.reads().code) {
        MemberRef other = member_with(read.member);
        if (read.member.file && !other) return false;
        if (is_hasty && read.kind && read.kind->may_lag) continue;
        if (read.hash != (read.kind ? get(source, *read.kind, other, stop)->hash : text_of(other))) return false;
    }
    if (!is_hasty) result.verified_in = history_.now();
    return true;
}

ResultCache::Result ResultCache::make(const ResultKind& kind, MemberRef member, Compute compute) const {
    auto result = std::make_shared<CachedResult>();
    ReadLog log(member, !history_.has_ended());
    result->kind = &kind;
    result->value = compute();
    if (!history_.has_ended()) result->recorded_reads = std::make_unique<const Reads>(std::move(log).finish());
    result->hash = kind.hash ? kind.hash(result->value.get()) : 0;
    result->own_text = text_of(member);
    result->last_change = last_change(result->reads());
    if (!Haste::takes_what_is_at_hand()) result->verified_in = history_.now();
    return result;
}

void ResultCache::note_result_read(const CachedResult& result, MemberRef member) const {
    ReadLog* log = ReadLog::current();
    if (!log || history_.has_ended()) return;
    if (result.kind->hash) {
        log->reads.code.push_back({key_of(member), result.kind, result.hash});
    } else {
        note_text_read(member);
        log->reads.add(result.reads());
    }
}

}  // namespace flowlens
