// Reports what typing has found wrong, for the rules that only pass that on.
#pragma once

#include "analysis/lint/file_check.h"
#include "analysis/lint/member_check.h"

namespace flowlens {

inline TextRange problem_range(const Tree& tree, const TypeProblem& problem) {
    return problem.at_name ? tree[problem.node].name_range() : tree[problem.node].range;
}

template <auto ProblemKind>
void report_member_problems(MemberCheck& check) {
    for (const TypeProblem& problem : check.typed.problems) {
        if (problem.kind != ProblemKind) continue;
        check.report(problem.node, problem_range(check.tree, problem), words(problem.message));
    }
}

template <auto ProblemKind>
void report_outline_problems(FileCheck& check) {
    for (const TypeProblem& problem : check.outline_problems) {
        if (problem.kind == ProblemKind)
            check.report(problem_range(check.file.outline->tree, problem), problem.message);
    }
}

}  // namespace flowlens
