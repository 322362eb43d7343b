#include "analysis/summaries/inquiry.h"

#include <algorithm>
#include <functional>

#include "analysis/base/cancellation.h"
#include "analysis/summaries/questions.h"

namespace flowlens {
namespace {

/// A step is about one instruction.
constexpr size_t inquiry_steps = 20'000;
constexpr size_t inquiry_depth = 48;

size_t hash_of_value(const Value& value) {
    const Constant* constant = value.constant();
    if (!constant || constant->is_floating()) return 0;
    if (constant->kind() == ValueKind::String) return std::hash<std::u16string>()(constant->as_string());
    return static_cast<size_t>(constant->as_integer()) + 1;
}

}  // namespace

size_t Question::hash_of_arguments() const {
    size_t hash = 0;
    for (const Value& argument : arguments) hash = hash * 31 + hash_of_value(argument);
    return hash;
}

Value Inquiry::settle(const Program& program, SharedAnswers& answers, Question question, const std::stop_token& stop) {
    auto or_nac = [](const Value& value) { return value.is_undef() ? Value::nac() : value; };
    if (const auto* known = answers.anywhere.find(question)) return or_nac(known->value);
    if (const Value* known = answers.on_their_own.find(question)) return *known;

    Value value = Value::nac();
    for (Detail detail : {Detail::Full, Detail::OneLevel, Detail::Local}) {
        question.detail = detail;
        try {
            value = or_nac(Inquiry(program, answers, detail, stop).answer(question));
            break;
        } catch (const OverBudget&) {
            continue;
        }
    }
    question.detail = Detail::Full;
    return answers.anywhere.find(question) ? value : answers.on_their_own.keep(question, value);
}

Value Inquiry::ask(Question question) {
    if (detail_ != Detail::Full && question.about != Question::About::Argument) {
        if (detail_ == Detail::Local || question.about == Question::About::Parameter) return Value::nac();
        std::ranges::fill(question.arguments, Value::nac());
    }
    question.detail = detail_;
    return answer(question);
}

void Inquiry::charge(size_t steps) {
    steps_ += steps;
    if (steps_ > inquiry_steps) throw OverBudget();
}

void Inquiry::note_depth(uint32_t depth) {
    if (stack_.size() + depth > inquiry_depth) throw OverBudget();
    if (!stack_.empty()) stack_.back().depth = std::max(stack_.back().depth, depth + 1);
}

Value Inquiry::answer(const Question& question) {
    charge(1);
    auto open = std::ranges::find_if(stack_, [&](const Frame& frame) { return *frame.question == question; });
    if (open != stack_.end()) {
        open->assumption_used = true;
        if (&*open != &stack_.back()) stack_.back().above_cycle = true;
        return open->assumed;
    }
    if (const auto* known = answers_.anywhere.find(question)) {
        charge(known->steps);
        note_depth(known->depth);
        return known->value;
    }

    throw_if_cancelled(stop_);
    note_depth(1);
    size_t steps_before = steps_;
    stack_.push_back({&question});
    Value value = iterate(question);
    Frame done = std::move(stack_.back());
    stack_.pop_back();
    note_depth(done.depth);
    if (!done.above_cycle) {
        answers_.anywhere.keep(question, {value, static_cast<uint32_t>(steps_ - steps_before), done.depth});
    } else if (!stack_.empty()) {
        stack_.back().above_cycle = true;
    }
    return value;
}

Value Inquiry::iterate(const Question& question) {
    while (true) {
        Value value = evaluate(*this, question);
        Frame& frame = stack_.back();
        bool descended = frame.assumed.meet(value);
        if (!frame.assumption_used || !descended || frame.assumed.is_nac()) return frame.assumed;
    }
}

}  // namespace flowlens
