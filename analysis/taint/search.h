// The backward search behind origins.h. It is the tabulation of IFDS, run on demand: each question that is put to a
// callee is answered once, and the answer goes back only to the calls that asked.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <array>
#include <deque>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "analysis/taint/guards.h"
#include "analysis/taint/origins.h"

namespace flowlens::taint {

enum class Goal : uint8_t {
    /// A source of remote data.
    Remote,
    /// A call that exposes an object, such as `getWriter()`.
    Exposure,
    /// Every origin.
    Trace,
};

struct Assumption {
    VarId variable;
    Shown shown = Shown::Nothing;
    bool operator==(const Assumption&) const = default;
};

/// What is followed, and what the code between here and the sink has shown.
struct Tracked {
    /// None for a static field, which is then the first step of the path.
    VarId variable;
    AccessPath path;
    Checks checks = 0;
    /// Of the variables that the latest branches tested, until their definitions are reached.
    std::array<Assumption, 2> assumed = {};
    /// A guard on another variable, from which the tracked one was computed before the test.
    Guard pending = {};

    bool operator==(const Tracked&) const = default;
};

using VisitId = Id<struct VisitTag>;
using QuestionId = Id<struct QuestionTag>;

/// The place before the instruction `position`, or the end of the block.
struct SearchState {
    const FunctionFlow* flow = nullptr;
    BlockId block;
    uint32_t position = 0;
    Tracked tracked;
    /// None outside any callee. The search may then go up to every caller.
    QuestionId question;

    bool operator==(const SearchState&) const = default;
    template <class Hash>
    friend Hash AbslHashValue(Hash hash, const SearchState& state) {
        const Tracked& held = state.tracked;
        return Hash::combine(std::move(hash), state.flow, state.block, state.position, state.question, held.variable,
                             held.path, held.checks, held.assumed[0].variable, held.assumed[1].variable);
    }
};

class Search {
public:
    /// With `SinkKind::Count`, only what is safe for every sink ends a path.
    Search(FlowProgram& program, Goal goal, SinkKind kind) : program_(program), goal_(goal), kind_(kind) {}

    void start(const ValueAt& value, AccessPath path = {});
    /// Says whether the goal was reached.
    bool run();
    /// From the goal to the start.
    std::vector<FlowStep> path() const;
    std::vector<TracedStep> tree() const;

private:
    /// A state that was reached, or just a step on the way to one.
    struct Visit {
        /// The one from which it was reached, and so nearer to the sink.
        VisitId next;
        std::optional<FlowStep> step;
        /// Where a callee's answer is reused: the visit at that callee's entry, and the one that led into it.
        VisitId reused_entry;
        VisitId reused_until;
    };

    /// A call that waits for a callee's answer.
    struct Asker {
        /// Just before the call.
        SearchState state;
        const Instruction* call = nullptr;
        VisitId visit;
        /// The operand that the question is about; null for one about the result.
        const Operand* operand = nullptr;
    };

    struct Answer {
        Tracked tracked;
        VisitId visit;
    };

    struct Question {
        const FunctionFlow* callee = nullptr;
        /// The parameter that it is about, if any, and the part of that.
        VarId parameter;
        AccessPath path;
        size_t depth = 0;
        std::vector<Asker> askers;
        /// What is tracked at the callee's entry.
        std::vector<Answer> answers;
    };

    // search.cpp: within a function.
    void walk();
    void leave_block();
    bool assume_edge(const CfgEdge& edge, Tracked& tracked) const;
    void assume_comparison(const Instruction& test, bool holds, Tracked& tracked) const;
    void assume(const Operand& operand, Shown shown, Tracked& tracked) const;
    /// Each of these moves the current state back over the instruction, and says whether it goes on.
    bool cross(const Instruction& instruction);
    bool cross_assumed(const Instruction& definition, Shown shown);
    bool cross_store(const Instruction& store, const Operand& object, Selector part, const Operand& value);
    void follow_definition(const Instruction& definition);
    void follow_returns(const FunctionFlow& function, const Tracked& tracked, QuestionId question);
    void follow_captured_changes(const Instruction& lambda);

    // search_calls.cpp: over and into calls.
    void follow_result(const Instruction& call);
    void follow_library_result(const Instruction& call);
    void follow_generated_result(const Instruction& call, const MethodSymbol& method);
    void follow_inputs(const Instruction& call, const Operand* target, const AccessPath& path);
    bool cross_call(const Instruction& call, Shown result);
    bool cross_guards(const Instruction& call, Shown result);
    bool cross_library_call(const Instruction& call, const Operand& operand, const Overlap& overlap);
    bool cross_list_change(const Instruction& call, const Operand& list, const Overlap& overlap);
    bool cross_generated_call(const Instruction& call, const MethodSymbol& method);
    bool ask_about_operand(const Instruction& call, const Operand& operand, const Overlap& overlap, Shown result);
    /// Asks what the parameter holds where the callee returns with that result.
    void ask_about_parameter(const Asker& asker, const FunctionFlow& callee, const Tracked& about, Shown result);
    void ask_about_result(const Instruction& call, const FunctionFlow& callee);
    /// Gives the question if it is new, and so has yet to be started.
    QuestionId ask(const Asker& asker, const FunctionFlow& callee, const Instruction* at, const Tracked& about,
                   Shown result);
    bool reaches_goal(const Instruction& call, const Operand* operand);
    bool is_followed_by_model(const Instruction& call) const;

    // search_entries.cpp: out of a function.
    void leave_function();
    void resume(QuestionId id, size_t asker, const Answer& answer);
    void follow_to_call(CodePoint call, const FunctionFlow& callee, Tracked tracked, QuestionId question);
    void follow_to_creation(const FunctionFlow& inner, Tracked tracked, QuestionId question);
    void follow_lambda_parameter(size_t position);
    void follow_invocations(const FunctionFlow& flow, VarId function, size_t position, QuestionId question);
    void follow_static_field();
    void follow_field_uses(const FieldSymbol& field);

    // Shared by all three.
    const FunctionFlow& flow() const { return *at_.flow; }
    static SearchState before(CodePoint point, Tracked tracked, QuestionId question);
    static SearchState at_exit(const FunctionFlow& function, Tracked tracked, QuestionId question);
    /// Follows an operand of the instruction at which the current state stands.
    void follow(const Instruction& instruction, const Operand& operand, AccessPath path, Checks more = 0);
    void follow(CodePoint point, const Operand& operand, Tracked tracked, QuestionId question);
    void enqueue(SearchState state);
    /// What is enqueued from now on has passed this step.
    void pass(FlowStep step);
    void end_trace(FlowStep step);
    void add_steps(VisitId from, VisitId until, std::vector<FlowStep>& steps) const;

    FlowProgram& program_;
    Goal goal_;
    SinkKind kind_;

    IdVector<VisitId, Visit> visits_;
    absl::flat_hash_set<SearchState> seen_;
    std::deque<std::pair<SearchState, VisitId>> work_;
    IdVector<QuestionId, Question> questions_;
    absl::flat_hash_map<std::tuple<const FunctionFlow*, const Instruction*, VarId, AccessPath, Checks, Shown>,
                        QuestionId>
        asked_;
    absl::flat_hash_set<const MemberFlow*> entered_;
    size_t steps_ = 0;

    SearchState at_;
    VisitId from_;
    VisitId found_;
};

/// Puts a value back when it goes out of scope.
template <class T>
class Restored {
public:
    explicit Restored(T& place) : place_(place), saved_(place) {}
    Restored(const Restored&) = delete;
    Restored& operator=(const Restored&) = delete;
    ~Restored() { place_ = std::move(saved_); }

private:
    T& place_;
    T saved_;
};

}  // namespace flowlens::taint
