//! rules syntax-error uninitialized-use unresolved-name type-mismatch; precision points-to
import java.util.*;

class Containers {
    interface Job { void run(); }

    static class A implements Job { public void run() {} } //! def A
    static class Never implements Job { public void run() {} }

    public static void main(String[] args) {
        new Never();
        Map<String, Job> map = new HashMap<>();
        map.computeIfAbsent("a", key -> new A());
        map.get("a").run(); //! callees run = A
        for (var entry : map.entrySet()) entry.getValue().run(); //! callees run = A
        map.values().stream().filter(job -> job != null).forEach(job -> job.run()); //! callees run = A
        Optional.of(new A()).map(a -> (Job) a).orElseThrow().run(); //! callees run = A
        new ArrayList<>(map.values()).toArray(new Job[0])[0].run(); //! callees run = A
        Job[] from = {new A()};
        Job[] to = new Job[1];
        System.arraycopy(from, 0, to, 0, 1);
        to[0].run(); //! callees run = A
        Objects.requireNonNull(from[0]).run(); //! callees run = A
        Job threaded = new A();
        new Thread(() -> threaded.run()).start(); //! callees run = A
    }
}
