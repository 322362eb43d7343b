#include <doctest/doctest.h>

#include "tests/pointsto/job_program.h"

namespace flowlens::testing {
namespace {

/// `C` is made in every test, so that only following objects can leave it out.
void check_flows(const std::string& statements, const std::string& members = "") {
    check_marked_callees(with_jobs(main_class("new C();" + statements, members)));
}

TEST_CASE("points-to follows arrays, varargs and clones") {
    check_flows(R"(
        Job[][] grid = new Job[1][1];
        grid[0][0] = new A();
        Job[] others = {new B()};
        grid[0].clone()[0].run/*:A*/();
        for (Job each : others) each.run/*:B*/();
        first(new A(), new B()).run/*:A B*/();
        Test copied = new Test();
        copied.job = new B();
        ((Test) copied.clone()).job.run/*:B*/();)",
                "Job job; static Job first(Job... jobs) { return jobs[0]; }");
}

TEST_CASE("a cast or a pattern lets only its type pass") {
    check_flows(R"(
        Object either = args.length > 0 ? new A() : new B();
        Job cast = (A) either;
        cast.run/*:A*/();
        if (either instanceof B b) { Job matched = b; matched.run/*:B*/(); })");
}

TEST_CASE("an object that pollutes the heap is kept until the JVM would check its type") {
    check_flows(R"(
        List<String> names = new ArrayList<>();
        ((List) names).add(new A());
        Object first = names.get(0);
        ((Job) first).run/*:A*/();
        for (Object each : names) ((Job) each).run/*:A*/();
        Object either = args.length > 0 ? names.get(0) : args.length > 1 ? names.get(1) : "";
        ((Job) either).run/*:A*/();
        Object disguised = Test.<String>disguise(new B());
        ((Job) disguised).run/*:B*/();

        List<A> mixed = (List<A>) (List<?>) List.of(new A(), new B());
        Job unchecked = mixed.get(0);
        unchecked.run/*:A B*/();
        A checked = mixed.get(0);
        Job after = checked;
        after.run/*:A*/();)",
                "static <T> T disguise(Object value) { return (T) value; }");
}

TEST_CASE("an exception reaches only the catches that can take it") {
    check_flows(R"(
        try {
            try { fail(); } catch (Slow slow) { slow.job.run/*:A*/(); }
        } catch (Failure failure) {
            failure.job.run/*:B*/();
        })",
                R"(
        static class Failure extends RuntimeException { Job job; }
        static class Slow extends Failure {}
        static void fail() {
            Failure slow = new Slow(), other = new Failure();
            slow.job = new A();
            other.job = new B();
            throw Math.random() < 0.5 ? slow : other;
        })");
}

TEST_CASE("the copies of a finally block make one object, and pass on what they interrupt") {
    check_flows(R"(
        pass(new A(), args.length).run/*:A*/();
        last.run/*:B*/();)",
                R"(
        static Job last;
        static Job pass(Job job, int count) {
            try {
                if (count > 1) return job;
                if (count > 0) throw new Error();
            } finally {
                last = new B();
            }
            return null;
        })");
}

TEST_CASE("a qualified super call gives the superclass its outer instance") {
    check_flows(R"(
        Test one = new Test(), other = new Test();
        one.job = new A();
        other.job = new B();
        new Heir(one).go();)",
                R"(
        Job job;
        class Inner { void go() { job.run/*:A*/(); } }
        static class Heir extends Inner { Heir(Test outer) { outer.super(); } })");
}

TEST_CASE("an inner class's instance reads its own outer instance") {
    check_flows(R"(
        Test one = new Test(), other = new Test();
        one.job = new A();
        other.job = new B();
        other.new Inner();
        one.new Inner().go();)",
                "Job job; class Inner { void go() { Runnable r = () -> job.run/*:A*/(); r.run(); } }");
}

TEST_CASE("points-to keeps records' components and enums' constants apart") {
    check_flows(R"(
        new Pair(new A(), new B()).right().run/*:B*/();
        new Pair(new B(), new A()).right().run/*:A*/();
        Mode.ON.job().run/*:A*/();
        Mode.valueOf("ON").job().run/*:A B*/();)",
                R"(
        record Pair(Job left, Job right) {}
        enum Mode {
            ON { Job job() { return new A(); } }, OFF;
            Job job() { return new B(); }
        })");
}

TEST_CASE("lambdas and method references carry what they capture") {
    check_flows(R"(
        Job a = new A();
        Supplier<Supplier<Job>> nested = () -> () -> a;
        nested.get().get().run/*:A*/();
        Supplier<Job> maker = B::new;
        maker.get().run/*:B*/();
        Job bound = a::run/*:A*/;
        bound.run/*:lambda*/();)");
}

TEST_CASE("each collection gives back only what it was given") {
    check_flows(R"(
        List<Job> list = new ArrayList<>();
        Map<Job, Job> map = new HashMap<>();
        list.add(new A());
        map.put(new A(), new B());
        Collections.unmodifiableList(list).iterator().next().run/*:A*/();
        map.forEach((key, value) -> { key.run/*:A*/(); value.run/*:B*/(); });
        Job[] copy = new Job[1];
        new Vector<>(map.values()).copyInto(copy);
        copy[0].run/*:B*/();
        list.sort((one, other) -> { one.run/*:A*/(); return 0; });)");
}

TEST_CASE("streams and Optional pass objects through their callbacks") {
    check_flows(R"(
        Stream.<Job>of(new A()).map(job -> { job.run/*:A*/(); return (Job) new B(); })
            .collect(Collectors.groupingBy(job -> 1)).get(1).get(0).run/*:B*/();
        Optional.<Job>of(new A()).orElseGet(B::new).run/*:A B*/();)");
}

TEST_CASE("any other library hands back all that escaped, and runs what it is given") {
    check_flows(R"(
        new java.lang.ref.WeakReference<>(new A());
        java.util.concurrent.Executors.newCachedThreadPool().submit(() -> (Job) new B()).get().run/*:A B*/();
        Job kept = new A();
        new Thread() { public void run() { kept.run/*:A*/(); } }.start();
        String.format("%s", (Formattable) (out, flags, width, precision) -> kept.run/*:A*/());)");
}

TEST_CASE("printing an object does not let it escape") {
    check_flows(R"(
        System.out.println("" + new A());
        System.out.printf("%s", new A());
        new java.lang.ref.WeakReference<Job>(new B()).get().run/*:B*/();)");
}

}  // namespace
}  // namespace flowlens::testing
