// Caches each member's constraints, and runs the solver for RTA, VTA and points-to in turn.

#include "analysis/program/precise_solver.h"

#include <mutex>

#include "analysis/ir/member_ir.h"
#include "analysis/program/precise/solution.h"
#include "analysis/program/program.h"

namespace flowlens {

/// The constraints of each member. They hold symbols, so they last as long as the declarations.
class PreciseCache {
public:
    std::shared_ptr<const precise::MemberConstraints> constraints(const ProgramSource& source, MemberRef member) {
        uint64_t key = typing_key(source.parsed(member.file), member.member);
        auto known = find(source, member, key);
        // A member that was edited and then restored has the same text, but its local classes have new symbols.
        if (known && (!known->body || known->body == source.typed(member))) return known;
        // The IR is dropped at once, where `source.lowered` would keep that of every member.
        auto made = precise::member_constraints(*lower_member(typed_in_passing(source, member)));
        std::lock_guard lock(mutex_);
        if (declarations_ != source.declarations()) {
            entries_.clear();
            declarations_ = source.declarations();
        }
        entries_[member] = {key, made};
        return made;
    }

private:
    struct Entry {
        uint64_t key = 0;
        std::shared_ptr<const precise::MemberConstraints> constraints;
    };

    std::shared_ptr<const precise::MemberConstraints> find(const ProgramSource& source, MemberRef member,
                                                           uint64_t key) {
        std::lock_guard lock(mutex_);
        auto found = entries_.find(member);
        bool is_current = declarations_ == source.declarations() && found != entries_.end() && found->second.key == key;
        return is_current ? found->second.constraints : nullptr;
    }

    std::mutex mutex_;
    std::shared_ptr<const Declarations> declarations_;
    absl::flat_hash_map<MemberRef, Entry> entries_;
};

std::shared_ptr<PreciseCache> make_precise_cache() { return std::make_shared<PreciseCache>(); }

std::shared_ptr<const PreciseSolution> solve_precisely(const Program& program, Precision precision, PreciseCache& cache,
                                                       const std::stop_token& stop) {
    return precise::solve_within({}, program, precision, cache, stop);
}

namespace precise {

ProgramConstraints program_constraints(const ProgramSource& source, PreciseCache& cache, const std::stop_token& stop) {
    ProgramConstraints constraints;
    for (FileId file : source.files()) {
        for (MemberId member : source.parsed(file).members.ids()) {
            throw_if_cancelled(stop);
            constraints.push_back(cache.constraints(source, {file, member}));
        }
    }
    return constraints;
}

/// A finer precision reaches less code, so the coarser ones are solved first and answer for the rest.
std::shared_ptr<const PreciseSolution> solve_within(SolverLimits limits, const Program& program, Precision precision,
                                                    PreciseCache& cache, const std::stop_token& stop) try {
    LinkedProgram linked(program.hierarchy(), program_constraints(program.source(), cache, stop));
    auto solution = std::make_shared<Solution>();
    auto solve_at = [&](Precision level, ContextKind contexts) {
        Solver solver(linked, level, contexts, Budget(limits, stop));
        solver.solve();
        solution->add_callees(solver, linked);
        solution->add_implied_callees(solver);
        if (level == Precision::PointsTo) solution->add_objects(solver, program.source());
    };
    for (Precision level : {Precision::Rta, Precision::Vta, Precision::PointsTo}) {
        if (level <= precision) solve_at(level, ContextKind::None);
    }
    ContextKind contexts = program.options().context;
    if (precision == Precision::PointsTo && contexts != ContextKind::None) solve_at(precision, contexts);
    return solution;
} catch (const BudgetSpent&) {
    return nullptr;
}

}  // namespace precise
}  // namespace flowlens
