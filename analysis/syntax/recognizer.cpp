#include "analysis/syntax/recognizer.h"

#include <algorithm>

#include "analysis/syntax/limit_passed.h"
#include "grammar/src/tree_sitter/parser.h"

namespace flowlens::syntax {
namespace {

constexpr uint16_t initial_parse_state = 1;
/// Each `a < b,` in a list of arguments adds one.
constexpr size_t most_stacks = 32;
/// A token takes about three.
constexpr size_t most_recognizer_steps = 30'000'000;
constexpr uint32_t no_frame = UINT32_MAX;

}  // namespace

Recognizer::Recognizer() : frames_{{initial_parse_state, 0}} {}

void Recognizer::count_step() {
    if (++steps_ > most_recognizer_steps) throw LimitPassed{"it can be read in too many ways"};
}

uint32_t Recognizer::push(uint16_t parse_state, uint32_t below) {
    count_step();
    frames_.push_back({parse_state, below});
    return frames_.size() - 1;
}

void Recognizer::feed(uint32_t top, const Terminal& terminal, State& result) {
    State forks;
    while (top != no_frame) {
        uint16_t index = grammar_.table_entry(frames_[top].parse_state, terminal.id);
        if (index == 0 && terminal.is_contextual) feed(top, *grammar_.terminal("identifier"_sym), result);
        const TSParseActionEntry* entry = grammar_.language()->parse_actions + index;
        uint32_t reduced = no_frame;
        for (const TSParseActionEntry& item : std::span(entry + 1, entry->entry.count)) {
            const TSParseAction& action = item.action;
            if (action.type == TSParseActionTypeReduce) {
                if (reduced != no_frame) forks.push_back(reduced);
                uint32_t base = top;
                for (int count = 0; count < action.reduce.child_count; ++count) base = frames_[base].below;
                reduced = push(grammar_.table_entry(frames_[base].parse_state, action.reduce.symbol), base);
            } else if (action.type == TSParseActionTypeAccept) {
                result.push_back(top);
            } else if (action.type == TSParseActionTypeShift && !action.shift.repetition) {
                add_stack(push(action.shift.state, top), result);
            }
        }
        top = reduced;
        if (top == no_frame && !forks.empty()) {
            top = forks.back();
            forks.pop_back();
        }
    }
}

void Recognizer::add_stack(uint32_t top, State& result) {
    auto is_same = [&](uint32_t other) {
        uint32_t own = top;
        for (; own != other; own = frames_[own].below, other = frames_[other].below) {
            if (frames_[own].parse_state != frames_[other].parse_state) return false;
            count_step();
        }
        return true;
    };
    if (result.size() >= most_stacks) {
        has_dropped_stacks_ = true;
    } else if (std::ranges::none_of(result, is_same)) {
        result.push_back(top);
    }
}

Recognizer::State Recognizer::after(const State& state, const Terminal& terminal) {
    State result;
    for (uint32_t top : state) {
        if (terminal.is_contextual || grammar_.table_entry(frames_[top].parse_state, terminal.id) != 0) {
            feed(top, terminal, result);
        } else if (terminal.spelling.size() > 1 && terminal.spelling.front() == '>') {
            // The end of type arguments, run together with what follows.
            State first = after({top}, *grammar_.terminal(">"_sym));
            for (uint32_t stack : after(first, *grammar_.spelled(terminal.spelling.substr(1))))
                add_stack(stack, result);
        }
    }
    return result;
}

bool Recognizer::may_end(const State& state) {
    State accepted;
    for (uint32_t top : state) feed(top, {.id = ts_builtin_sym_end}, accepted);
    return !accepted.empty();
}

bool Recognizer::takes_as_keyword(const State& state, const Terminal& keyword) const {
    return std::ranges::any_of(
        state, [&](uint32_t top) { return grammar_.table_entry(frames_[top].parse_state, keyword.id) != 0; });
}

bool may_be_java(std::span<const Token> tokens) {
    Recognizer recognizer;
    Recognizer::State state = Recognizer::start();
    for (size_t at = 0; at < tokens.size() && !state.empty() && !recognizer.has_dropped_stacks(); ++at)
        state = recognizer.after(state, *tokens[at].terminal);
    return recognizer.may_end(state) || recognizer.has_dropped_stacks();
}

}  // namespace flowlens::syntax
