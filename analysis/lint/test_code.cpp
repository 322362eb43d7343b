#include "analysis/lint/test_code.h"

#include <algorithm>

#include "analysis/summaries/caller_habits.h"

namespace flowlens {

bool is_in_test(const MemberCheck& check) {
    if (is_test_source(check.program, check.typed.ref.file)) return true;
    const TypedBody& typed = check.typed;
    return typed.owner && std::ranges::any_of(typed.owner->top_level().methods(), [](const MethodSymbol* method) {
               return std::ranges::any_of(method->annotations(), [](const Annotation& annotation) {
                   return annotation.simple_name.ends_with("Test");
               });
           });
}

}  // namespace flowlens
