//! rules syntax-error uninitialized-use unresolved-name type-mismatch; precision points-to
import java.util.*;
import java.util.function.*;

class Flows {
    interface Job { void run(); }

    static class A implements Job { public void run() {} } //! def A
    static class B implements Job { public void run() {} } //! def B
    static class C implements Job { public void run() {} } //! def C

    static class Failure extends RuntimeException {
        final Job job;

        Failure(Job job) { this.job = job; }
    }

    record Pair(Job left, Job right) {}

    enum Holder {
        ONLY(new C());

        final Job job;

        Holder(Job job) { this.job = job; }
    }

    static Job shared = new B();

    static Job pick(Job... jobs) { return jobs[0]; }

    public static void main(String[] args) {
        Job[] array = {new A()};
        array[0].run(); //! callees run = A
        for (Job each : array.clone()) each.run(); //! callees run = A
        shared.run(); //! callees run = B
        Holder.values()[0].job.run(); //! callees run = C
        pick(new A(), new B()).run(); //! callees run = A B

        try {
            throw new Failure(new C());
        } catch (Failure failure) {
            failure.job.run(); //! callees run = C
        }

        Pair pair = new Pair(new A(), new B());
        pair.right().run(); //! callees run = B
        if (pair instanceof Pair(Job left, Job right)) left.run(); //! callees run = A

        Job captured = new C();
        Supplier<Job> supplier = () -> captured;
        supplier.get().run(); //! callees run = C
        Supplier<Job> maker = B::new;
        maker.get().run(); //! callees run = B
        Job lambda = () -> {}; //! def lambda
        lambda.run(); //! callees run = lambda
        new Object() {
            void go() {
                captured.run(); //! callees run = C
            }
        }.go();

        Object either = args.length > 0 ? new A() : "text";
        ((Job) either).run(); //! callees run = A
    }

    static void nothingReachesThis(Job job) {
        job.run(); //! callees run = A B C lambda
    }
}
