#include "analysis/syntax/recognizer.h"

#include <algorithm>

#include "grammar/src/tree_sitter/parser.h"

namespace flowlens::syntax {
namespace {

constexpr uint16_t initial_parse_state = 1;
/// tree-sitter follows no more than this either.
constexpr size_t most_stacks = 10;

}  // namespace

Recognizer::Recognizer() : frames_{{initial_parse_state, 0}} {}

/// The index of a token's actions, or the state after a rule; 0 for none.
uint16_t Recognizer::lookup(uint16_t parse_state, uint16_t symbol) const {
    const TSLanguage& tables = *grammar_.language();
    if (parse_state < tables.large_state_count) return tables.parse_table[parse_state * tables.symbol_count + symbol];
    // A small state is a count of groups, each a value, a count of symbols and those symbols.
    const uint16_t* at =
        tables.small_parse_table + tables.small_parse_table_map[parse_state - tables.large_state_count];
    for (uint16_t groups = *at++; groups > 0; --groups) {
        const uint16_t* end = at + 2 + at[1];
        if (std::find(at + 2, end, symbol) != end) return *at;
        at = end;
    }
    return 0;
}

uint32_t Recognizer::push(uint16_t parse_state, uint32_t below) {
    frames_.push_back({parse_state, below});
    return frames_.size() - 1;
}

void Recognizer::feed(uint32_t top, uint16_t symbol, State& result) {
    State pending{top};
    while (!pending.empty()) {
        top = pending.back();
        pending.pop_back();
        const TSParseActionEntry* entry = grammar_.language()->parse_actions + lookup(frames_[top].parse_state, symbol);
        for (const TSParseActionEntry& item : std::span(entry + 1, entry->entry.count)) {
            const TSParseAction& action = item.action;
            if (action.type == TSParseActionTypeReduce) {
                uint32_t base = top;
                for (int count = 0; count < action.reduce.child_count; ++count) base = frames_[base].below;
                pending.push_back(push(lookup(frames_[base].parse_state, action.reduce.symbol), base));
            } else if (action.type == TSParseActionTypeAccept) {
                result.push_back(top);
            } else if (action.type == TSParseActionTypeShift && !action.shift.repetition) {
                add_stack(push(action.shift.state, top), result);
            }
        }
    }
}

void Recognizer::add_stack(uint32_t top, State& result) const {
    auto is_same = [&](uint32_t other) {
        uint32_t own = top;
        for (; own != other; own = frames_[own].below, other = frames_[other].below) {
            if (frames_[own].parse_state != frames_[other].parse_state) return false;
        }
        return true;
    };
    if (result.size() < most_stacks && std::ranges::none_of(result, is_same)) result.push_back(top);
}

Recognizer::State Recognizer::after(const State& state, const Terminal& terminal) {
    State result;
    for (uint32_t top : state) {
        if (lookup(frames_[top].parse_state, terminal.id) != 0) {
            feed(top, terminal.id, result);
        } else if (terminal.is_contextual) {
            feed(top, grammar_.terminal("identifier"_sym)->id, result);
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
    for (uint32_t top : state) feed(top, ts_builtin_sym_end, accepted);
    return !accepted.empty();
}

bool Recognizer::takes_as_keyword(const State& state, const Terminal& keyword) const {
    return std::ranges::any_of(state, [&](uint32_t top) { return lookup(frames_[top].parse_state, keyword.id) != 0; });
}

bool is_java(std::span<const Token> tokens) {
    Recognizer recognizer;
    Recognizer::State state = Recognizer::start();
    for (size_t at = 0; at < tokens.size() && !state.empty(); ++at)
        state = recognizer.after(state, *tokens[at].terminal);
    return recognizer.may_end(state);
}

}  // namespace flowlens::syntax
