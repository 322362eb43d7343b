// Recognizes the tests that make remote data safe, such as `ALLOWED.contains(name)` or `!name.contains("..")`.
#pragma once

#include <vector>

#include "analysis/taint/checks.h"
#include "analysis/taint/flow_program.h"

namespace flowlens::taint {

/// What a later branch has shown of a value.
enum class Shown : uint8_t { Nothing, True, False, NonNull, Null, Negative, NotSlash };

struct Guard {
    VarId variable;
    Checks checks = 0;
    bool operator==(const Guard&) const = default;
};

/// What a call of a library shows of the variables that it tests, given its result.
std::vector<Guard> guards_of(FlowProgram& program, const FunctionFlow& flow, const Instruction& call, Shown result,
                             SinkKind kind);

/// The variable and those that have the same text, perhaps trimmed or in another case.
std::vector<VarId> copied_from(const FunctionFlow& flow, VarId variable);
/// The variable and all that go into it within the function.
std::vector<VarId> computed_from(const FunctionFlow& flow, VarId variable);

/// Whether the marks say that the operand, or with none the result, is of that kind. `SinkKind::Count` asks for all.
bool is_marked(const std::vector<model::Taint::Mark>& marks, SinkKind kind, const Instruction& call,
               const Operand* operand);

}  // namespace flowlens::taint
