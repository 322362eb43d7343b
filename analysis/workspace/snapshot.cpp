#include "analysis/workspace/snapshot.h"

#include <algorithm>
#include <cassert>
#include <mutex>
#include <utility>

#include "analysis/base/cancellation.h"
#include "analysis/ir/member_ir.h"
#include "analysis/lint/check.h"
#include "analysis/workspace/baseline.h"
#include "analysis/workspace/haste.h"
#include "analysis/workspace/snapshot_state.h"

namespace flowlens {
namespace {

// A snapshot computes these itself, so that it can count the work.
constexpr ResultKind typed_kind{.holds_symbols = true};
constexpr ResultKind lowered_kind{.holds_symbols = true};
constexpr ResultKind recently_lowered_kind{.holds_symbols = true};
constexpr ResultKind findings_kind{.holds_symbols = false};

/// Enough for the summaries of some dozens of members, so that a small program gets its findings in one wave.
constexpr size_t steps_for_first_findings = 150;

template <class T>
std::shared_ptr<const T> value_of(const ResultCache::Result& result) {
    return std::static_pointer_cast<const T>(result->value);
}

bool always_suffices(const void* /*value*/) { return true; }

std::shared_ptr<const TypedBody> type_afresh(const Snapshot::State& state, MemberRef member) {
    ++state.commons->counts.typed;
    state.cache.note_text_read(member);
    return type_member(state.declarations, *state.cache.file(member.file).parsed, member);
}

std::shared_ptr<const MemberIr> lower_afresh(const Snapshot::State& state, std::shared_ptr<const TypedBody> typed) {
    ++state.commons->counts.lowered;
    return lower_member(std::move(typed));
}

/// Null if neither cache has it.
std::shared_ptr<const MemberIr> find_lowered(const Snapshot& snapshot, const Snapshot::State& state, MemberRef member) {
    auto cached = state.cache.find(snapshot, lowered_kind, member);
    if (!cached) cached = state.cache.find(snapshot, recently_lowered_kind, member);
    return cached ? value_of<MemberIr>(cached) : nullptr;
}

/// `typed_reads` is what went into `typed`.
std::shared_ptr<const MemberIr> lower_for_a_while(const Snapshot& snapshot, const Snapshot::State& state,
                                                  const std::shared_ptr<const TypedBody>& typed,
                                                  const Reads& typed_reads) {
    auto lower = [&] {
        note_reads(typed_reads);
        return lower_afresh(state, typed);
    };
    MemberRef member = typed->ref;
    auto is_of_typed = [&](const void* ir) { return static_cast<const MemberIr*>(ir)->typed == typed; };
    auto result = state.cache.get(snapshot, recently_lowered_kind, member, {}, lower, is_of_typed);
    state.commons->recent_code.add(state.cache.file(member.file).members()[member.member].with_symbols,
                                   recently_lowered_kind);
    return value_of<MemberIr>(result);
}

/// Types a member in passing, and gives what that read.
std::pair<std::shared_ptr<const TypedBody>, Reads> typed_with_reads(const Snapshot& snapshot,
                                                                    const Snapshot::State& state, MemberRef member) {
    ReadLog log(member, !state.cache.history().has_ended());
    std::shared_ptr<const TypedBody> typed = snapshot.typed_in_passing(member);
    return {std::move(typed), std::move(log).finish()};
}

/// It soon drops what it has to type and lower: findings are small, and most members are never asked for more.
MemberFindings check_afresh(const Snapshot& snapshot, const Snapshot::State& state, MemberRef member,
                            const RuleSet& rules, const std::stop_token& stop) {
    throw_if_cancelled(stop);
    ++state.commons->counts.checked;
    const ParsedFile& file = *state.cache.file(member.file).parsed;
    try {
        if (auto ir = find_lowered(snapshot, state, member))
            return check_member(snapshot, file, *ir->typed, rules, [&] { return ir; }, stop);
        auto typed = typed_with_reads(snapshot, state, member);
        note_reads(typed.second);
        // Only a method's IR may soon be asked for again, for its summary.
        bool is_method = file.outline->tree.is(file.members[member.member].declaration, Kind::Method);
        auto lower = [&] {
            return is_method ? lower_for_a_while(snapshot, state, typed.first, typed.second)
                             : lower_afresh(state, typed.first);
        };
        return check_member(snapshot, file, *typed.first, rules, lower, stop);
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        note_read(&Reads::all_declarations);
        return failed_member(*file.members[member.member].body, rules, error.what());
    }
}

/// The typed Outline if it has problems, else null. Where typing it fails, the members still get their findings.
std::shared_ptr<const TypedBody> outline_with_problems(const Snapshot::State& state, FileId file) {
    FileVersion& version = state.cache.file(file);
    if (version.outline_is_clean) return nullptr;
    try {
        auto outline = type_outline(state.declarations, *version.parsed, file);
        version.outline_is_clean = outline->problems.empty();
        return outline;
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception&) {
        return nullptr;
    }
}

RuleSeverities rules_for(const Snapshot& snapshot, FileId file) {
    RuleSeverities severities = snapshot.settings().active_rules(snapshot.real_path(file));
    // Until every file is known, the finding that a comment silences may be missing.
    if (!snapshot.is_whole()) severities.set(*find_rule("unused-suppression"), Severity::Off);
    return severities;
}

/// Just the rules for what a compiler rejects, which need neither IR nor paths.
RuleSeverities compiler_errors_among(RuleSeverities severities) {
    for (const Rule* rule : severities.enabled()) {
        if (rule->severity != Severity::Error) severities.set(*rule, Severity::Off);
    }
    return severities;
}

std::vector<Finding> check_file(const Snapshot& snapshot, const Snapshot::State& state, FileId file,
                                const RuleSeverities& severities, const std::stop_token& stop) {
    if (snapshot.declarations()->place_of(file).is_generated) return {};
    RuleSet rules = rules_to_run(snapshot.parsed(file), severities);
    auto covers_rules = [&](const void* value) {
        return static_cast<const MemberFindings*>(value)->rules.covers(rules);
    };
    ResultCache::Result current;
    auto results = [&](MemberId member) -> const MemberFindings& {
        auto check = [&] {
            return std::make_shared<const MemberFindings>(check_afresh(snapshot, state, {file, member}, rules, stop));
        };
        current = state.cache.get(snapshot, findings_kind, {file, member}, stop, check, covers_rules);
        if (current->reads().reach_other_code()) state.cache.file(file).findings_reach_other_code = true;
        return *static_cast<const MemberFindings*>(current->value.get());
    };
    std::vector<Finding> found = file_findings(snapshot, file, snapshot.parsed(file),
                                               outline_with_problems(state, file).get(), results, severities, rules);
    state.cache.file(file).note_checked();
    // A declaration in another file can move without any change to what the rules read.
    for (const Finding& finding : found) {
        for (const RelatedPlace& place : finding.related) {
            if (place.file != file) state.cache.file(file).findings_reach_other_code = true;
        }
    }
    return found;
}

std::vector<Finding> less_baseline(const Snapshot& snapshot, const Snapshot::State& state, FileId file,
                                   std::vector<Finding> found, const std::stop_token& stop) {
    const std::shared_ptr<const Baseline>& baseline = snapshot.settings().baseline_for(snapshot.real_path(file));
    if (baseline && !found.empty() &&
        baseline->drop_known(snapshot, file, snapshot.parsed(file), found, stop).reads_other_files)
        state.cache.file(file).findings_reach_other_code = true;
    return found;
}

}  // namespace

Snapshot::Snapshot(std::unique_ptr<State> state) : state_(std::move(state)) {
    state_->program.emplace(*this, state_->settings->program, state_->commons->latest_index);
}

Snapshot::~Snapshot() = default;

const std::shared_ptr<const Declarations>& Snapshot::declarations() const { return state_->declarations; }
std::span<const FileId> Snapshot::files() const { return state_->listing->in_path_order; }
const std::string& Snapshot::path(FileId file) const { return state_->listing->paths[file]; }
const Program& Snapshot::program() const { return *state_->program; }
const CallResolver& Snapshot::calls() const { return program(); }
const Settings& Snapshot::settings() const { return *state_->settings; }
uint64_t Snapshot::revision() const { return state_->cache.history().declarations_changed_at(); }
bool Snapshot::is_whole() const { return state_->whole; }

uint64_t Snapshot::text_revision(FileId file) const { return state_->cache.file(file).changed_at; }

uint64_t Snapshot::findings_revision(FileId file) const {
    return file && state_->cache.file(file).findings_reach_other_code ? state_->cache.history().now() : revision();
}

std::shared_ptr<const void> Snapshot::lease_code() const {
    std::shared_ptr<const CodeCache::Lease> lease = state_->commons->code.renew_lease();
    // What only the old lease kept alive is freed after the lock is.
    std::shared_ptr<const CodeCache::Lease> old;
    std::lock_guard lock(state_->lease_mutex);
    old = std::exchange(state_->lease, lease);
    return lease;
}

std::shared_ptr<const void> Snapshot::hold_code() const {
    std::lock_guard lock(state_->lease_mutex);
    return state_->lease;
}

FileId Snapshot::find(std::string_view path) const {
    auto found = state_->listing->ids.find(path);
    return found == state_->listing->ids.end() ? FileId() : found->second;
}

const std::string& Snapshot::real_path(FileId file) const {
    const std::string& real = state_->listing->real_paths[file];
    return real.empty() ? path(file) : real;
}

const ParsedFile& Snapshot::parsed(FileId file) const {
    ResultCache::note_text_read(file);
    return *state_->cache.file(file).parsed;
}

std::shared_ptr<const ParsedFile> Snapshot::shared_parsed(FileId file) const {
    ResultCache::note_text_read(file);
    return state_->cache.file(file).parsed;
}

const Body& Snapshot::body(MemberRef member) const {
    state_->cache.note_text_read(member);
    return *state_->cache.file(member.file).parsed->members[member.member].body;
}

MemberRef Snapshot::member_of(const Origin& origin) const {
    // The answer follows from the symbol's declaration, which the caller has read already.
    if (!origin.file) return {};
    return {origin.file, flowlens::member_of(*state_->cache.file(origin.file).parsed, origin)};
}

MemberKey Snapshot::key_of(MemberRef member) const { return state_->cache.key_of(member); }
MemberRef Snapshot::member_with(MemberKey key) const { return state_->cache.member_with(key); }

std::shared_ptr<const void> Snapshot::result(const ResultKind& kind, MemberRef member,
                                             const std::stop_token& stop) const {
    if (!kind.is_bulky) return state_->cache.get(*this, kind, member, stop)->value;
    assert(member && kind.holds_symbols && !kind.hash);
    auto compute = [&] {
        state_->commons->recent_bulky.add(state_->cache.file(member.file).members()[member.member].with_symbols, kind);
        return kind.compute(*this, member, stop);
    };
    return state_->cache.get(*this, kind, member, stop, compute, always_suffices)->value;
}

const void* Snapshot::find_table(std::type_index type, std::shared_ptr<const void> (*make)()) const {
    return state_->tables->get(type, make).get();
}

std::shared_ptr<const TypedBody> Snapshot::typed(MemberRef member) const {
    assert(member);
    auto type = [&] { return type_afresh(*state_, member); };
    return value_of<TypedBody>(state_->cache.get(*this, typed_kind, member, {}, type, always_suffices));
}

std::shared_ptr<const MemberIr> Snapshot::lowered(MemberRef member) const {
    auto lower = [&] { return lower_afresh(*state_, typed(member)); };
    return value_of<MemberIr>(state_->cache.get(*this, lowered_kind, member, {}, lower, always_suffices));
}

std::shared_ptr<const TypedBody> Snapshot::typed_in_passing(MemberRef member) const {
    const BodyIndex& index = body(member).index;
    if (index.has_local_class || index.has_anonymous_class) return typed(member);
    auto cached = state_->cache.find(*this, typed_kind, member);
    return cached ? value_of<TypedBody>(cached) : type_afresh(*state_, member);
}

std::shared_ptr<const MemberIr> Snapshot::lowered_in_passing(MemberRef member) const {
    if (auto ir = find_lowered(*this, *state_, member)) return ir;
    auto [typed, reads] = typed_with_reads(*this, *state_, member);
    return lower_for_a_while(*this, *state_, typed, reads);
}

std::shared_ptr<const TypedBody> Snapshot::typed_outline(FileId file) const {
    ResultCache::note_text_read(file);
    note_read(&Reads::all_declarations);
    FileVersion& version = state_->cache.file(file);
    std::lock_guard lock(version.outline_mutex);
    if (!version.typed_outline) version.typed_outline = type_outline(state_->declarations, *version.parsed, file);
    return version.typed_outline;
}

std::vector<Finding> Snapshot::findings_before_baseline(FileId file, const std::stop_token& stop) const {
    return check_file(*this, *state_, file, rules_for(*this, file), stop);
}

std::vector<Finding> Snapshot::findings(FileId file, const std::stop_token& stop) const {
    return less_baseline(*this, *state_, file, findings_before_baseline(file, stop), stop);
}

bool Snapshot::is_known_to_be_clean(FileId file) const {
    RuleSeverities severities = settings().active_rules(real_path(file));
    RuleSet rules = severities.enabled();
    // The hints about a whole file rest on more than its text, and the cache does not keep them.
    auto is_raised_hint = [&](const Rule* rule) {
        return rule->check_file && rule->severity == Severity::Hint && severities[*rule] > Severity::Hint;
    };
    if (std::ranges::any_of(rules, is_raised_hint)) return false;
    auto is_hint = [&](const MemberFinding& each) {
        return each.is_harmless || severities[*each.rule] <= Severity::Hint;
    };
    for (MemberId member : parsed(file).members.ids()) {
        ResultCache::Result cached = state_->cache.find(*this, findings_kind, {file, member});
        if (!cached) return false;
        if (cached->reads().reach_other_code()) state_->cache.file(file).findings_reach_other_code = true;
        auto found = value_of<MemberFindings>(cached);
        if (!found->rules.covers(rules) || found->limit || !std::ranges::all_of(found->findings, is_hint)) return false;
    }
    std::shared_ptr<const TypedBody> outline = outline_with_problems(*state_, file);
    return !outline || outline->problems.empty();
}

Snapshot::FirstFindings Snapshot::first_findings(FileId file, const std::stop_token& stop) const {
    auto without_waiting = [&](const RuleSeverities& rules) -> FirstFindings {
        Haste no_steps(0);
        return {less_baseline(*this, *state_, file, check_file(*this, *state_, file, rules, stop), stop), false};
    };
    // A file with more members than there are steps would only use them up. If it has just been opened, no warning of
    // it is shown yet that could flicker, so its errors go ahead.
    if (FileVersion& version = state_->cache.file(file); version.members().size() > steps_for_first_findings) {
        RuleSeverities rules = rules_for(*this, file);
        return without_waiting(version.was_ever_checked() ? rules : compiler_errors_among(rules));
    }
    try {
        Haste few_steps(steps_for_first_findings);
        return {findings(file, stop), true};
    } catch (const Haste::TooSlow&) {
        return without_waiting(rules_for(*this, file));
    }
}

void Snapshot::check_early(MemberRef member) const {
    if (declarations()->place_of(member.file).is_generated) return;
    const RuleSet& rules = table<Memo<FileId, RuleSet>>().get(
        member.file, [&] { return rules_to_run(parsed(member.file), rules_for(*this, member.file)); });
    auto check = [&] {
        return std::make_shared<const MemberFindings>(check_afresh(*this, *state_, member, rules, {}));
    };
    state_->cache.get(*this, findings_kind, member, {}, check, always_suffices);
}

void Snapshot::drop_recent_code(MemberRef member) const {
    state_->cache.file(member.file).members()[member.member].with_symbols->drop(recently_lowered_kind);
}

}  // namespace flowlens
