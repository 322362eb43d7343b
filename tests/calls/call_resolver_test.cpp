#include "analysis/calls/call_resolver.h"

#include <doctest/doctest.h>

#include <memory>
#include <string>
#include <utility>

#include "analysis/index/syntax_facts.h"
#include "analysis/workspace/workspace.h"
#include "tests/support/typed_source.h"
#include "tests/support/written_program.h"

namespace flowlens::testing {
namespace {

/// The callees of the first call in a member.
struct FirstCallees {
    using Result = Callees;
    static constexpr bool holds_symbols = false;

    static std::shared_ptr<const Callees> compute(const ProgramSource& source, MemberRef member,
                                                  const std::stop_token& stop) {
        const Tree& tree = source.body(member).tree;
        for (NodeId id : tree.ids()) {
            if (is_call(tree, id)) return std::make_shared<const Callees>(source.calls().callees({member, id}, stop));
        }
        return std::make_shared<const Callees>();
    }
};

TEST_CASE("a cached query that resolves calls follows edits and settings") {
    Workspace workspace({}, test_library());
    auto type = [&](const std::string& path, std::string text) {
        workspace.set_open(path, std::make_shared<const SourceText>(std::move(text)));
    };
    auto ask = [&] {
        WrittenProgram written(workspace.snapshot());
        return written.snapshot->ask<FirstCallees>(written.at("call").member);
    };
    type("A.java", "public class A { public void f() {} void g(A a) { a.f/*call*/(); } }");
    type("B.java", "class B { Object make() { return null; } }");
    auto first = ask();
    CHECK(first->targets.size() == 1);
    CHECK(ask() == first);

    type("B.java", "class B { Object make() { return new A() { public void f() {} }; } }");
    CHECK(ask()->targets.size() == 2);
    CHECK_FALSE(ask()->complete);

    Settings closed;
    closed.program.world = World::Closed;
    workspace.configure(closed);
    CHECK(ask()->complete);
}

}  // namespace
}  // namespace flowlens::testing
