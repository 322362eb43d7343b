// Where some code cannot be seen, an answer may lack targets only if it says that it is incomplete.

#include <doctest/doctest.h>

#include "tests/pointsto/job_program.h"

namespace flowlens::testing {
namespace {

void check_unseen(const std::string& statements, const std::string& members = "") {
    check_marked_callees(with_jobs(main_class(statements, members)));
}

TEST_CASE("what reflection or deserialization makes may be of any class that fits") {
    check_unseen(R"(
        ((Job) Class.forName(args[0]).getConstructor().newInstance()).run/*:A B C ...*/();
        Job own = new A();
        own.run/*:A*/();)");
    check_unseen(R"(
        var boxes = (List<Test>) new java.io.ObjectInputStream(System.in).readObject();
        boxes.get(0).job.run/*:A B C ...*/();)",
                 "Job job = new A();");
    check_unseen("for (Job job : ServiceLoader.load(Job.class)) job.run/*:A B C ...*/();");
}

TEST_CASE("reflection may set the fields of an object that it is given") {
    check_unseen(R"(
        Test box = new Test();
        Test.class.getDeclaredField(args[0]).set(box, new B());
        box.job.run/*:A B C ...*/();)",
                 "Job job = new A();");
}

TEST_CASE("reflection with computed names may use any static member") {
    check_unseen(R"(
        take(new A());
        Class.forName(args[0]).getDeclaredMethod(args[1], Object.class).invoke(null, new B());
        shared.run/*:A ...*/();)",
                 "static Job shared = new A(); static void take(Job job) { job.run/*:A ...*/(); }");
}

TEST_CASE("a method that may run on an object of unknown origin has incomplete parameters") {
    check_unseen(R"(
        new Test().take(new A());
        Object made = Class.forName(args[0]).getConstructor().newInstance();
        ((Test) new java.lang.ref.WeakReference<>(made).get()).take(new B());)",
                 "void take(Job job) { job.run/*:A ...*/(); }");
}

TEST_CASE("a call that only objects of unknown origin reach keeps a coarser answer") {
    check_unseen(
        "new A(); new B(); Missing.call(); new java.lang.ref.WeakReference<Job>(null).get().run/*:A B ...*/();");
}

TEST_CASE("reflection leaves complete a call that has only one method to run") {
    check_unseen("((A) Class.forName(args[0]).getConstructor().newInstance()).run/*:A*/();");
}

TEST_CASE("a missing library keeps what it is given, and may call it") {
    check_unseen(R"(
        Missing.keep(new Test(), new B());
        new Test().take(new A());
        Missing.find().take(null);)",
                 "void take(Job job) { job.run/*:A B ...*/(); }");
}

TEST_CASE("a missing superclass may implement an interface, or override its default") {
    check_unseen(R"(
        Job either = args.length > 0 ? new A() : new Orphan();
        either.run/*:A ...*/();
        new Heir().make().run/*:B ...*/();)",
                 R"(
        static class Orphan extends Missing { public void run() {} }
        interface Maker { default Job make() { return new B(); } }
        static class Heir extends Missing implements Maker {})");
}

TEST_CASE("broken text may use the methods and fields that it names") {
    check_unseen("take(new A()); spared(new A()); shared.run/*:A ...*/();", R"(
        static Job shared = new A();
        static void take(Job job) { job.run/*:A ...*/(); }
        static void spared(Job job) { job.run/*:A*/(); }
        static void broken() { take # shared # ; })");
}

TEST_CASE("a member that is too large for an IR may use the methods that it names") {
    std::string nest = "take(new B());";
    for (int depth = 0; depth < 24; ++depth) nest.insert(0, "try { huge(); } finally { ").append(" }");
    check_unseen("take(new A()); huge();",
                 "static void take(Job job) { job.run/*:A ...*/(); } static void huge() { " + nest + " }");
}

TEST_CASE("a name that a missing superclass may hide is still a use of the field that it names") {
    check_unseen("new Test().go();", R"(
        Job job = new A();
        void go() {
            new Missing() { { job = new B(); } };
            job.run/*:A B*/();
        })");
}

TEST_CASE("a broken method keeps the targets that are known") {
    check_unseen("Job job = new A(); job.run/*:A ...*/();\n int half = ;");
}

TEST_CASE("a framework may fill an annotated field") {
    check_unseen("new Test().job.run/*:A B C ...*/();", "@Inject Job job = new A();");
}

TEST_CASE("a workspace may redeclare a JDK callback so that it returns itself") {
    WrittenProgram written(R"(
        package java.util.function;
        interface Supplier<T> { Supplier<T> get(); }
        class Test implements Supplier<String> {
            public Supplier<String> get() { return this; }
            public static void main(String[] args) {
                Supplier<String> self = new Test();
                java.util.Optional.of("").orElseGet(self);
                self.get/*own*/();
            }
        })",
                           by_points_to);
    CHECK(written.callees("own") == "java.util.function.Test.get()");
}

TEST_CASE("in an open world outside code calls and overrides public methods") {
    auto callees = [](World world, std::string_view mark) {
        return WrittenProgram(R"(
            public class Test {
                public static class Job { public void run() {} }
                static class Own extends Job { public void run() {} }
                private final Job made = make();
                protected Job make() { return new Own(); }
                public void take(Job job) { job.run/*passed*/(); made.run/*made*/(); }
                public static void main(String[] args) { new Test().take(new Own()); }
            })",
                              {Precision::PointsTo, world})
            .callees(mark);
    };
    for (std::string_view mark : {"passed", "made"}) {
        CHECK(callees(World::Open, mark) == "Test$Job.run() Test$Own.run() ...");
        CHECK(callees(World::Closed, mark) == "Test$Own.run()");
    }
}

}  // namespace
}  // namespace flowlens::testing
