#include <absl/strings/str_join.h>
#include <doctest/doctest.h>

#include <set>

#include "analysis/calls/call_graph.h"
#include "analysis/pointsto/pointer_flow.h"
#include "analysis/pointsto/solution.h"
#include "tests/pointsto/job_program.h"

namespace flowlens::testing {
namespace {

using enum ContextKind;

/// The contexts, none among them, with which the marked call has only `A.run()` as its target.
std::string exact_contexts(const std::string& code) {
    std::vector<std::string> exact;
    for (ContextKind context : {None, OneCall, TwoCall, OneObject, TwoObject, OneType, TwoType}) {
        std::string callees = with_jobs(code, {.precision = Precision::PointsTo, .context = context}).callees("call");
        if (callees == "A.run()") {
            exact.emplace_back(context_names[static_cast<size_t>(context)]);
        } else {
            CHECK(callees == "A.run() B.run()");
        }
    }
    return absl::StrJoin(exact, " ");
}

TEST_CASE("each precision drops what the one before it cannot") {
    auto callees = [](Precision precision) {
        std::string code = main_class(R"(
            Box one = new Box(), other = new Box();
            one.job = new A();
            other.job = new B();
            new C();
            one.job.run/*call*/();)",
                                      "static void unreached() { new D(); }");
        code += "class Box { Job job; } class D implements Job { public void run() {} }";
        return with_jobs(code, {precision}).callees("call");
    };
    CHECK(callees(Precision::Cha) == "A.run() B.run() C.run() D.run()");
    CHECK(callees(Precision::Rta) == "A.run() B.run() C.run()");
    CHECK(callees(Precision::Vta) == "A.run() B.run()");
    CHECK(callees(Precision::PointsTo) == "A.run()");
}

TEST_CASE("RTA counts a class once the method that makes it is reached") {
    check_marked_callees(with_jobs(main_class("Job job = new First(); job.run/*:B First*/();") + R"(
        class First implements Job { public void run() { new B(); } }
        class Never implements Job { public void run() { new C(); } })",
                                   {Precision::Rta}));
}

TEST_CASE("code that a precision does not reach keeps the answer of the one before") {
    check_marked_callees(
        with_jobs(main_class("Job job = new A(); job.run/*:A*/(); new Idle();",
                             "static void unreached(Job job) { job.run/*:A B C Idle*/(); }") +
                  "class Idle implements Job { public void run() { ((Job) new B()).run/*:A B Idle*/(); } }"));
}

TEST_CASE("points-to ignores the order of statements") {
    check_marked_callees(with_jobs(main_class("Job job = new A(); job.run/*:A B*/(); job = new B();")));
}

TEST_CASE("a static method is told apart by its call sites alone") {
    std::string same = "static Job same(Job job) { return job; }";
    CHECK(exact_contexts(main_class("same(new A()).run/*call*/(); same(new B());", same)) == "1-call 2-call");
    CHECK(exact_contexts(main_class("via(new A()).run/*call*/(); via(new B());",
                                    same + "static Job via(Job job) { return same(job); }")) == "2-call");
}

TEST_CASE("a setter is told apart by its receiver") {
    std::string box = "class Box { Job job; void set(Job j) { store(j); } void store(Job j) { job = j; } }";
    std::string use = "one.set(new A()); other.set(new B()); one.job.run/*call*/();";
    CHECK(exact_contexts(main_class("Box one = new Box(), other = new Box();" + use) + box) == "2-call 1-obj 2-obj");
    CHECK(exact_contexts(main_class("Box one = new Box(), other = Maker.make();" + use) + box +
                         "class Maker { static Box make() { return new Box(); } }") ==
          "2-call 1-obj 2-obj 1-type 2-type");
}

TEST_CASE("an object's context is one shorter than its allocator's") {
    std::string bag = R"(
        class Bag {
            Job[] jobs;
            Bag() { jobs = new Job[1]; }
            void put(Job job) { jobs[0] = job; }
        })";
    std::string use = "one.put(new A()); other.put(new B()); one.jobs[0].run/*call*/();";
    CHECK(exact_contexts(main_class("Bag one = new Bag(), other = new Bag();" + use) + bag) == "2-call 2-obj");
    CHECK(exact_contexts(main_class("Bag one = new Bag(), other = Maker.make();" + use) + bag +
                         "class Maker { static Bag make() { return new Bag(); } }") == "2-call 2-obj 2-type");
}

TEST_CASE("a context keeps apart the collections and lambdas that one method makes") {
    CHECK(exact_contexts(main_class("Bag one = new Bag(), other = new Bag(); one.put(new A()); other.put(new B());"
                                    "one.jobs.get(0).run/*call*/();") +
                         "class Bag { List<Job> jobs = new ArrayList<>(); void put(Job job) { jobs.add(job); } }") ==
          "2-call 2-obj");
    CHECK(exact_contexts(main_class("hold(new A()).get().run/*call*/(); hold(new B());",
                                    "static Supplier<Job> hold(Job job) { return () -> job; }")) == "2-call");
}

TEST_CASE("a local lists its allocation sites") {
    auto written = with_jobs(main_class(R"(Job either/*either*/ = args.length > 0 ? new A()
            : new B();
        int[][] grid/*grid*/ = new int[2][2]; int[] row/*row*/ = grid[0];
        Supplier<Object> source = () -> { return either; }; Object got/*got*/ = source.get();
        Job none/*none*/ = null, unused/*unused*/;
        Object text/*text*/ = args.length > 0 ? "" : new StringBuilder().append(1);)",
                                        "void unreached(Job job/*unreached*/) {}"));
    CHECK(objects_of(written, "either") == "A@1 B@2");
    CHECK(objects_of(written, "grid") == "int[][]@3");
    CHECK(objects_of(written, "row") == "int[]@3");
    CHECK(objects_of(written, "got") == "A@1 B@2");
    CHECK(objects_of(written, "none").empty());
    CHECK(objects_of(written, "unused").empty());
    CHECK(objects_of(written, "text") == "java.lang.StringBuilder@6 ...");
    CHECK(objects_of(written, "unreached") == "?");
}

TEST_CASE("the calls that the source implies follow the precision too") {
    auto edges = [](Precision precision) {
        auto written = with_jobs(R"(
            class Used implements AutoCloseable { public void close() {} public String toString() { return ""; } }
            class Made extends Used { public void close() {} public String toString() { return ""; } }
            class Never extends Used { public void close() {} public String toString() { return ""; } }
            class Test {
                public static void main/*main*/(String[] args) {
                    new Made();
                    try (Used used = new Used()) { args[0] += used; }
                }
            })",
                                 {precision});
        std::set<std::string> callees;
        for (const CallEdge& edge : calls_from(written.program(), written.at("main"), {}).calls) {
            if (edge.kind != CallEdgeKind::Callback) callees.insert(written.describe(edge.callee));
        }
        return absl::StrJoin(callees, " ");
    };
    CHECK(edges(Precision::Rta) == "Made.close() Made.toString() Used.close() Used.toString()");
    CHECK(edges(Precision::PointsTo) == "Used.close() Used.toString()");
}

TEST_CASE("the pointer flow graph leads from an allocation through a field to a local") {
    auto written = with_jobs(main_class("Test box = new Test(); box.job = new A(); Job got = box.job;", "Job job;"));
    PointerFlow flow = pointer_flow(written.program(), [](FunctionRef) { return true; }).value_or(PointerFlow());
    std::set<std::string> edges;
    for (auto [from, to] : flow.edges) edges.insert(flow.nodes[from].label + " > " + flow.nodes[to].label);
    CHECK(absl::StrJoin(edges, "; ") ==
          "(Test at Test.java:1).job > box.job; A at Test.java:1 > (Test at Test.java:1).job; "
          "Test at Test.java:1 > box; box.job > got");
}

TEST_CASE("a solver stops past its budget, and when it is cancelled") {
    auto written = with_jobs(main_class("Job job = new A(); job.run();"));
    auto solve = [&](pointsto::SolverLimits limits, const std::stop_token& stop) {
        return pointsto::solve_within(limits, written.program(), Precision::PointsTo, stop);
    };
    CHECK(solve({}, {}) != nullptr);
    CHECK(solve({.steps = 10}, {}) == nullptr);
    CHECK(solve({.bytes = 100}, {}) == nullptr);
    std::stop_source cancelled;
    cancelled.request_stop();
    CHECK_THROWS_AS(solve({}, cancelled.get_token()), Cancelled);
}

}  // namespace
}  // namespace flowlens::testing
