#include <string>

#include "analysis/lint/path_faults.h"
#include "analysis/lint/path_story.h"

namespace flowlens::rules {
namespace {

void check_casts(MemberCheck& check) {
    for (const paths::Fault* fault : certain_faults(check, paths::Hazard::BadCast)) {
        NodeId cast = fault->instruction->node;
        std::string type = in_quotes(display(fault->instruction->type()));
        MemberFinding& finding = check.report(
            cast, check.tree[cast].range, words(check.code_of(blamed_node(*fault)), " is never an instance of ", type));
        tell_path(check, finding, *fault, "here it is cast to " + type);
    }
}

}  // namespace

extern const Rule impossible_cast = {
    .name = "impossible-cast",
    .summary = "The value of a cast is never of that type.",
    .explanation = R"(The cast throws a `ClassCastException` for anything but null. The value's class is known from how
it was made, or from a test or cast on the way. Often a branch was copied and its cast not changed.

Not reported: a cast that fails only on some paths; a class with a missing supertype; code that catches the exception
by name.)",
    .example = R"(class Example {
    long number(Object value) {
        if (value instanceof Integer) return (Long) value;
        return 0;
    }
}
)",
    .check = check_casts,
};

}  // namespace flowlens::rules
