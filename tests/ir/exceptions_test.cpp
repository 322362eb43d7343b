#include "analysis/ir/exceptions.h"

#include <doctest/doctest.h>

#include <string>

#include "tests/support/lowered_method.h"

namespace flowlens::testing {
namespace {

/// For each call and throw: whether it leaves the function, its checked exceptions, and `?` if there may be more.
std::string thrown_by(std::string_view statements) {
    LoweredMethod method(statements);
    const Function& function = method.function();
    std::string text;
    for (const Instruction& instruction : function.instructions) {
        if (!instruction.is(Opcode::Call) && !instruction.is(Opcode::Throw)) continue;
        text += may_throw_out(function, function.id_of(instruction)) ? "out" : "in";
        CheckedExceptions checked = checked_exceptions(function, instruction);
        for (const ClassSymbol* symbol : checked.classes) text.append(" ").append(symbol->name.text());
        text += checked.is_incomplete ? " ?;" : ";";
    }
    return text;
}

TEST_CASE("a call outside any try throws out of the function") {
    CHECK(thrown_by("f(); System.in.read();") == "out;out IOException;");
    CHECK(thrown_by("try { System.in.read(); } catch (java.io.IOException e) { f(); }") == "in IOException;out;out;");
    CHECK(thrown_by("throw new java.io.EOFException();") == "out;out EOFException;");
}

TEST_CASE("only checked exceptions are listed, and what is not known is said") {
    CHECK(thrown_by("Integer.parseInt(s);") == "out;");
    CHECK(thrown_by("missing();") == "out ?;");
    CHECK(thrown_by("java.util.Optional.empty().orElseThrow(null);") == "out;out ?;");
    CHECK(thrown_by(R"(interface Task<X extends Exception> { void run() throws X; }
        Task<java.io.IOException> reads = null; reads.run();
        Task<RuntimeException> safe = null; safe.run();)") == "out IOException;out;");
}

}  // namespace
}  // namespace flowlens::testing
