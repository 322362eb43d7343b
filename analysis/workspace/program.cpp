#include "analysis/workspace/program.h"

#include <array>
#include <mutex>

#include "analysis/decls/read_log.h"
#include "analysis/index/name_index.h"
#include "analysis/index/once_cell.h"
#include "analysis/summaries/constants_across_calls.h"

namespace flowlens {

std::shared_ptr<const NameIndex> LatestIndex::update(const ProgramSource& source) {
    std::lock_guard lock(mutex_);
    return index_ = std::make_shared<const NameIndex>(source, index_.get());
}

struct Program::State {
    struct Indexes {
        std::shared_ptr<const NameIndex> names;
        std::unique_ptr<const ClassHierarchy> hierarchy;
        std::unique_ptr<const Cha> cha;
    };

    State(const Program& owner, LatestIndex& latest) : program(owner), latest_index(latest), constants(owner) {}

    const Indexes& indexes() {
        note_read(&Reads::all_code);
        return lazy_indexes.get({}, [&] {
            auto names = latest_index.update(program.source());
            auto hierarchy = std::make_unique<const ClassHierarchy>(program.source(), *names);
            auto cha = std::make_unique<const Cha>(*hierarchy, program.options().world);
            return Indexes{std::move(names), std::move(hierarchy), std::move(cha)};
        });
    }

    const Program& program;
    LatestIndex& latest_index;
    OnceCell<Indexes> lazy_indexes;
    ConstantsAcrossCalls constants;
    std::array<OnceCell<std::shared_ptr<const PointerAnalysisResult>>, precision_names.size()> solutions;
};

Program::Program(const ProgramSource& source, ProgramOptions options, LatestIndex& latest_index)
    : CallResolver(source, options), state_(std::make_unique<State>(*this, latest_index)) {}

Program::~Program() = default;

const Cha& Program::cha() const { return *state_->indexes().cha; }

const ConstantsAcrossCalls& Program::constants() const {
    note_read(&Reads::all_code);
    return state_->constants;
}

void Program::prepare(const std::stop_token& stop) const {
    state_->indexes();
    solution(options().precision, stop);
}

const PointerAnalysisResult* Program::solution(Precision precision, const std::stop_token& stop) const {
    if (precision == Precision::Cha) return nullptr;
    note_read(&Reads::all_code);
    auto solve = [&] { return run_pointer_analysis(*this, precision, stop); };
    return state_->solutions[static_cast<size_t>(precision)].get(stop, solve).get();
}

bool Program::is_solved(Precision precision) const {
    return precision == Precision::Cha || state_->solutions[static_cast<size_t>(precision)].is_made();
}

std::optional<PointsToSet> Program::objects(MemberRef member, LocalId local, const std::stop_token& stop) const {
    if (options().precision != Precision::PointsTo) return std::nullopt;
    const PointerAnalysisResult* solved = solution(Precision::PointsTo, stop);
    return solved ? solved->objects(member, local) : std::nullopt;
}

std::optional<KnownValue> Program::value_at(NodeRef node, const std::stop_token& stop) const {
    return constants().value_at(node, stop);
}

}  // namespace flowlens
