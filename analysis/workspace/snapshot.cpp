#include "analysis/workspace/snapshot.h"

#include "analysis/base/cancellation.h"
#include "analysis/ir/member_ir.h"
#include "analysis/rules/check.h"
#include "analysis/workspace/snapshot_state.h"

namespace flowlens {
namespace {

/// Computes the parts of one member's cache, which it keeps locked.
class MemberWork {
public:
    MemberWork(const Snapshot& snapshot, const Snapshot::State& state, MemberRef ref)
        : snapshot_(snapshot),
          state_(state),
          ref_(ref),
          file_(*state.caches[ref.file]->parsed),
          cache_(state.caches[ref.file]->member(ref.member)),
          lock_(cache_.mutex) {}

    const std::shared_ptr<const TypedBody>& typed() {
        if (!cache_.typed) cache_.typed = type();
        return cache_.typed;
    }

    const std::shared_ptr<const MemberIr>& lowered() {
        if (!cache_.lowered) cache_.lowered = lower(typed());
        return cache_.lowered;
    }

    const std::shared_ptr<const MemberFindings>& findings(RuleSet rules, const std::stop_token& stop) {
        if (!cache_.findings || !cache_.findings->rules.covers(rules)) {
            cache_.findings = std::make_shared<const MemberFindings>(check(rules, stop));
        }
        return cache_.findings;
    }

private:
    std::shared_ptr<const TypedBody> type() {
        ++state_.commons->counts.typed;
        return type_member(state_.declarations, file_, ref_);
    }

    std::shared_ptr<const MemberIr> lower(const std::shared_ptr<const TypedBody>& body) {
        ++state_.commons->counts.lowered;
        return lower_member(body);
    }

    /// What it has to type and lower it drops again: findings are small, and most members are never asked for more.
    MemberFindings check(RuleSet rules, const std::stop_token& stop) {
        throw_if_cancelled(stop);
        ++state_.commons->counts.checked;
        try {
            std::shared_ptr<const TypedBody> body = cache_.typed ? cache_.typed : type();
            MemberFindings found =
                check_member(file_, *body, rules, [&] { return cache_.lowered ? cache_.lowered : lower(body); }, stop);
            cache_.findings_rest_on_names = rests_on_spelled_names(*body, snapshot_);
            return found;
        } catch (const Cancelled&) {
            throw;
        } catch (const std::exception& error) {
            MemberFindings failure = failed_member(file_, ref_.member, error.what());
            failure.rules = rules;
            cache_.findings_rest_on_names = false;
            return failure;
        }
    }

    const Snapshot& snapshot_;
    const Snapshot::State& state_;
    MemberRef ref_;
    const ParsedFile& file_;
    MemberCache& cache_;
    std::lock_guard<std::mutex> lock_;
};

/// The typed Outline if it has problems, else null. Where typing it fails, the members still get their findings.
std::shared_ptr<const TypedBody> outline_with_problems(const Snapshot::State& state, FileId file) {
    FileCache& cache = *state.caches[file];
    if (cache.outline_is_clean) return nullptr;
    try {
        auto outline = type_outline(state.declarations, *cache.parsed, file);
        cache.outline_is_clean = outline->problems.empty();
        return outline;
    } catch (const std::exception&) {
        return nullptr;
    }
}

}  // namespace

Snapshot::Snapshot(std::unique_ptr<State> state) : state_(std::move(state)) {
    state_->program.emplace(*this, state_->settings->program, state_->commons->program_cache);
}

Snapshot::~Snapshot() = default;

const std::shared_ptr<const Declarations>& Snapshot::declarations() const { return state_->declarations; }
std::span<const FileId> Snapshot::files() const { return state_->listing->in_path_order; }
const std::string& Snapshot::path(FileId file) const { return state_->listing->paths[file]; }
const ParsedFile& Snapshot::parsed(FileId file) const { return *state_->caches[file]->parsed; }
std::shared_ptr<const ParsedFile> Snapshot::shared_parsed(FileId file) const { return state_->caches[file]->parsed; }
const Program& Snapshot::program() const { return *state_->program; }
const Settings& Snapshot::settings() const { return *state_->settings; }
uint64_t Snapshot::revision() const { return state_->revision; }
bool Snapshot::is_whole() const { return state_->whole; }

FileId Snapshot::find(std::string_view path) const {
    auto found = state_->listing->ids.find(path);
    return found == state_->listing->ids.end() ? FileId() : found->second;
}

std::shared_ptr<const TypedBody> Snapshot::typed(MemberRef member) const {
    return MemberWork(*this, *state_, member).typed();
}

std::shared_ptr<const MemberIr> Snapshot::lowered(MemberRef member) const {
    return MemberWork(*this, *state_, member).lowered();
}

std::shared_ptr<const TypedBody> Snapshot::typed_outline(FileId file) const {
    FileCache& cache = *state_->caches[file];
    std::lock_guard lock(cache.outline_mutex);
    if (!cache.typed_outline) cache.typed_outline = type_outline(state_->declarations, *cache.parsed, file);
    return cache.typed_outline;
}

std::vector<Finding> Snapshot::findings(FileId file, const std::stop_token& stop) const {
    RuleSeverities severities = settings().active_rules(path(file));
    RuleSet rules = severities.enabled();
    std::shared_ptr<const MemberFindings> current;
    auto results = [&](MemberId member) {
        current = MemberWork(*this, *state_, {file, member}).findings(rules, stop);
        return current.get();
    };
    return file_findings(parsed(file), outline_with_problems(*state_, file).get(), results, severities);
}

}  // namespace flowlens
