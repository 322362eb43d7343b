#include <absl/container/flat_hash_set.h>

#include "analysis/lint/reasons.h"

namespace flowlens::rules {
namespace {

bool is_integer_zero(const Constant* value) { return value && value->is_integral() && value->as_integer() == 0; }

bool is_integer_division(const Function& function, const Instruction& instruction) {
    return instruction.is(Opcode::Binary) &&
           (instruction.op == Operator::Divide || instruction.op == Operator::Remainder) &&
           function.type_of(instruction.operand(0))->is_integral();
}

void check_divisions(MemberCheck& check) {
    absl::flat_hash_set<NodeId> seen;
    for (const Constants* constants : reached_constants(check)) {
        for (const Instruction& instruction : constants->function().instructions) {
            if (!is_integer_division(constants->function(), instruction)) continue;
            if (!is_integer_zero(constants->constant_operand(instruction, 1))) continue;
            if (!seen.insert(instruction.node).second) continue;
            if (!is_integer_zero(constants->operand_in_all_copies(instruction, 1).constant())) continue;
            NodeId divisor = check.tree.without_parentheses(check.tree.children(instruction.node).back());
            std::string why =
                check.tree.is(divisor, Kind::Literal) ? "" : ": " + check.code_of(divisor) + " is always 0";
            MemberFinding& finding = check.report(divisor, check.tree[divisor].range, words("division by zero", why));
            explain_constant(check, finding, *constants, divisor);
        }
    }
}

}  // namespace

extern const Rule division_by_zero = {
    .name = "division-by-zero",
    .summary = "The divisor of an integer `/` or `%` is always 0.",
    .explanation = R"(The operation throws an `ArithmeticException` whenever it runs.

Not reported: floating-point division; a divisor that is 0 only on some paths or for some callers; unreachable code.)",
    .example = R"(class Example {
    int average(int[] numbers) {
        int sum = 0;
        int count = 0;
        for (int number : numbers) sum += number;
        return sum / count;
    }
}
)",
    .check = check_divisions,
};

}  // namespace flowlens::rules
