"""Random Java programs that pass objects around: object_programs.py [SEED] prints one.

Each object has a class of its own and travels through a few channels (a field, a stream, an exception...) before
it is called, so a flow that an analysis loses shows as a missing callee. Channels share classes and methods, so
objects mix as well. Text between `«` and `»` is only in the instrumented version (see call_edges.py), and `@` marks
the start of a function whose calls are checked. Both versions have the same lines.
"""

import re
import sys
from itertools import count
from random import Random
from string import Template

PRELUDE = """\
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.stream.*;

public class Main {
$public interface Job {
    void run();
    default Job self() {@ return this; }
    default Job pick(Job other) {@ return other; }
}
$public static abstract class Base implements Job {
    $public Job link;
    public Job pick(Job other) {@ link = other; return link; }
}
$public interface Source { Job get(); }
$public interface Step<T> { T apply(T input); }
$public static class Box<T> {
    $public T item;
    $public void set(T value) {@ item = value; }
    $public T get() {@ return item; }
    $public Box<T> copy() {@ Box<T> made = new Box<>(); made.set(get()); return made; }
    $public class Peek { $public T get() {@ return item; } }
}
$public record Pair(Job left, Job right) {}
$public record Checked(Job job) { public Checked {@ job = same(job); } }
$public static class Failure extends RuntimeException {
    Job payload;
    Failure with(Job job) {@ payload = job; return this; }
}
static class Timeout extends Failure {}
static class Bag implements Iterable<Job> {
    final List<Job> jobs = new ArrayList<>();
    public Iterator<Job> iterator() { return jobs.iterator(); }
}
static class Single extends AbstractList<Job> {
    Job only;
    public Job get(int index) {@ return only; }
    public int size() {@ return 1; }
}
static Job shared;
static <T> T same(T value) {@ return value; }
@SafeVarargs static <T> T last(T... values) {@ return values[values.length - 1]; }
static void raise(Failure failure) {@ throw failure; }
"""

# Each takes the object in $a to $b, which it declares. Other names end in $n. Members follow a line `--`.
CHANNELS = """\
Job $b = $a;

Job $b = Math.random() < 2 ? $a : $other;

Object o$n = $a;
Job $b = (Job) o$n;

Job $b = (Object) $a instanceof Job j$n ? j$n : null;

Job $b = switch ((Object) $a) { case String s -> null; case Job j -> { yield j; } default -> null; };

shared = $a;
Job $b = shared;

Job $b = same($a);

Job $b = last($other, $a);

Job $b = $a.self();

Job $b = $other.pick($a);

Box<Job> x$n = new Box<>();
x$n.item = $a;
Job $b = x$n.item;

Box<Job> x$n = new Box<>();
x$n.set($a);
Job $b = x$n.copy().get();

Box<Job> x$n = new Box<>();
Box<Job>.Peek p$n = x$n.new Peek();
x$n.set($a);
Job $b = p$n.get();

Job $b = new Pair($other, $a).right();

Job $b = (Object) new Pair($a, $other) instanceof Pair(Job l$n, var r$n) ? l$n : null;

Job $b = new Checked($a).job();

Job[] r$n = {$other, $a};
Job $b = r$n.clone()[1];

Job[][] r$n = new Job[2][2];
r$n[1][0] = $a;
Job $b = r$n[1][0];

Job[] r$n = new Job[1];
System.arraycopy(new Job[] {$a}, 0, r$n, 0, 1);
Job $b = Arrays.copyOf(r$n, 2)[0];

Job[] r$n = new Job[1];
Arrays.fill(r$n, $a);
Job $b = null;
for (Job e : r$n) $b = e;

Job[] r$n = new Job[1];
Arrays.asList(r$n).set(0, $a);
Job $b = r$n[0];

Source s$n = () -> {@ return $a; };
Job $b = s$n.get();

Supplier<Supplier<Job>> s$n = () -> {@ return () -> $a; };
Job $b = s$n.get().get();

Source s$n = $a::self;
Job $b = s$n.get();

Function<Job, Job> f$n = Job::self;
Job $b = f$n.apply($a);

BiFunction<Job, Job, Pair> f$n = Pair::new;
Job $b = f$n.apply($a, $other).left();

Function<Job, Job> f$n = j -> {@ return j; };
Job $b = f$n.andThen(Main::same).apply($a);

Step<Job> s$n = new Step<>() {
    public Job apply(Job ignored) {@ return $a; }
};
Job $b = s$n.apply($other);

class Local$n { Job kept = $a; }
class Sub$n extends Local$n { Source source() {@ return () -> kept; } }
Job $b = new Sub$n().source().get();

Job $b = new Outer$n($a).deep();
--
static class Outer$n {
    private Job held;
    Outer$n(Job job) { this(job, 0); }
    Outer$n(Job job, int unused) {@ held = job; }
    class Middle { Job get() {@ return new Object() { Job get() {@ return held; } }.get(); } }
    class Heir extends Middle { Job get() {@ return super.get(); } }
    Job deep() {@ return new Heir().get(); }
}

Job $b = Mode$n.valueOf("ON").through($a);
--
enum Mode$n {
    OFF,
    ON { Job through(Job job) {@ return job; } };
    Job through(Job job) {@ return null; }
}

Job $b = null;
try { raise(new Failure().with($a)); } catch (Timeout t) { } catch (Failure f) { $b = f.payload; }

Job $b = null;
try { try { throw new Timeout().with($a); } finally { same(1); } } catch (Error | Failure f) { $b = ((Failure) f).payload; }

Job $b = null;
try { Stream.of($a).forEach(j -> raise(new Failure().with(j))); } catch (Failure f) { $b = f.payload; }

Job $b = null;
try { Optional.empty().orElseThrow(() -> new Failure().with($a)); } catch (Failure f) { $b = f.payload; }

Job $b = ((Failure) new IllegalStateException(new Failure().with($a)).getCause()).payload;

Job[] r$n = new Job[1];
try (Closer$n c = new Closer$n($a, r$n)) { same(c); }
Job $b = r$n[0];
--
record Closer$n(Job job, Job[] out) implements AutoCloseable { public void close() { out[0] = job; } }

Collection<Job> c$n = new $collection<>();
c$n.add($a);
Job $b = null;
for (Job e : c$n) $b = e;

List<Job> c$n = new ArrayList<>();
c$n.subList(0, 0).listIterator().add($a);
Job $b = new $collection<>(c$n).iterator().next();

List<Job> c$n = new LinkedList<>();
List<Job> w$n = Collections.unmodifiableList(c$n);
Collections.addAll(c$n, $a);
Job $b = w$n.get(0);

Job $b = List.of($a).toArray(new Job[0])[0];

Job[] r$n = new Job[1];
Set.of($a).toArray(r$n);
Job $b = r$n[0];

Job $b = (Job) List.of($a).toArray()[0];

List<Job> c$n = new ArrayList<>(List.of($other));
c$n.replaceAll(j -> {@ return $a; });
Job $b = c$n.getFirst();

Box<Job> x$n = new Box<>();
List.of($a).forEach(x$n::set);
Job $b = x$n.get();

Box<Job> x$n = new Box<>();
new TreeSet<Job>((p, q) -> {@ x$n.set(p); return 0; }).add($a);
Job $b = x$n.get();

Map<String, Job> m$n = new $map<>();
m$n.put("k", $a);
Job $b = m$n.values().iterator().next();

Map<Job, String> m$n = new HashMap<>(Map.of($a, "v"));
Job $b = m$n.entrySet().iterator().next().getKey();

Map<String, Job> m$n = new $map<>(Map.of("k", $other));
for (var e : m$n.entrySet()) e.setValue($a);
Job $b = m$n.get("k");

Map<String, List<Job>> m$n = new $map<>();
m$n.computeIfAbsent("k", k -> new ArrayList<>()).add($a);
Job $b = m$n.get("k").get(0);

Job $b = Optional.of($a).map(j -> {@ return j.self(); }).orElse(null);

Job $b = Optional.<Job>empty().or(() -> Optional.of($a)).get();

Job $b = Stream.of($a).filter(j -> j != null).map(j -> new Pair(j, j)).findFirst().get().left();

Job $b = Stream.of(List.of($a)).sequential().flatMap(List::stream).collect(Collectors.toList()).get(0);

Job $b = Stream.of($a).collect(Collectors.groupingBy(j -> 1, Collectors.toCollection(ArrayDeque::new))).get(1).peek();

Job $b = Stream.of($a).collect(Collectors.toMap(j -> 1, Function.identity())).get(1);

Job $b = Stream.of($other, $a).reduce((p, q) -> {@ return q; }).get();

Job $b = Stream.of($a).<Job>mapMulti((j, sink) -> sink.accept(j)).toArray(Job[]::new)[0];

Job $b = IntStream.range(0, 1).mapToObj(i -> $a).toList().get(0);

Bag g$n = new Bag();
g$n.jobs.add($a);
Job $b = null;
for (Job e : g$n) $b = e;

Single g$n = new Single();
g$n.only = $a;
Job $b = new ArrayList<>(g$n).get(0);

Job $b = Objects.requireNonNull($a);

Job $b = new AtomicReference<>($a).get();

Job $b = CompletableFuture.completedFuture($a).thenApply(j -> {@ return j; }).join();

FutureTask<Job> t$n = new FutureTask<>(new Callable<Job>() { public Job call() {@ return $a; } });
t$n.run();
Job $b = t$n.resultNow();

Key$n k$n = new Key$n();
Key$n q$n = new Key$n();
q$n.job = $a;
List.of(k$n).contains(q$n);
Job $b = k$n.job != null ? k$n.job : q$n.job;
--
static class Key$n {
    Job job;
    public boolean equals(Object o) {@ ((Key$n) o).job = job; return true; }
}
""".split("\n\n")

CHOICES = {
    "collection": ["ArrayList", "ArrayDeque", "HashSet", "LinkedList", "ConcurrentLinkedQueue"],
    "map": ["HashMap", "TreeMap", "LinkedHashMap", "ConcurrentHashMap"],
}


class Generator:
    def __init__(self, seed):
        self.random = Random(seed)
        self.numbers = count(1)
        self.members = []
        self.helpers = []
        self.public = self.random.choice(["", "", "public"])

    def fresh(self, prefix):
        return f"{prefix}{next(self.numbers)}"

    def new_object(self, lines):
        name, variable = self.fresh("Job"), self.fresh("v")
        parent = self.random.choice(["extends Base", "implements Job"])
        self.members += [f"{self.public} static class {name} {parent} {{", "    public void run() {@ }", "}"]
        lines.append(f"Job {variable} = «Trace.made(»new {name}()«)»;")
        return variable

    def through_channel(self, lines, variable, other):
        code, _, members = self.random.choice(CHANNELS).partition("\n--\n")
        names = {key: self.random.choice(values) for key, values in CHOICES.items()}
        names.update(a=variable, other=other, b=self.fresh("t"), n=next(self.numbers))
        lines += Template(code).substitute(names).splitlines()
        self.members += Template(members).substitute(names).splitlines()
        return names["b"]

    def new_helper(self, depth):
        """A static or an instance method with channels of its own. Returns what a call of it starts with."""
        name, parameter, other, lines = self.fresh("Relay"), self.fresh("v"), self.fresh("v"), []
        result = self.travel(lines, parameter, other, depth + 1)
        static = self.random.choice(["static", ""])
        head = f"static class {name} {{ {static} Job pass(Job {parameter}, Job {other}) {{@"
        self.members += [head, *lines, f"return {result}; }} }}"]
        self.helpers.append(f"{name}.pass" if static else f"new {name}().pass")
        return self.helpers[-1]

    def travel(self, lines, variable, other, depth):
        for _ in range(self.random.randint(1, 3)):
            if depth < 2 and self.random.random() < 0.25:
                reuse = self.helpers and self.random.random() < 0.5
                value = f"{self.random.choice(self.helpers) if reuse else self.new_helper(depth)}({variable}, {other})"
            else:
                value = self.through_channel(lines, variable, other)
            # A copy is effectively final, so that lambdas can capture it.
            variable = self.fresh("v")
            lines += [f'Job {variable} = {value};« Trace.holds("{variable}", {variable});»', f"{variable}.run();"]
        return variable

    def program(self):
        main = []
        for _ in range(self.random.randint(3, 8)):
            self.travel(main, self.new_object(main), self.new_object(main), 0)
        prelude = Template(PRELUDE).substitute(public=self.public)
        return "\n".join([prelude, *self.members, "public static void main(String[] args) {", *main, "}", "}", ""])


def plain(program):
    return re.sub("«.*?»", "", program).replace("{@", "{")


def instrumented(program):
    return re.sub("[«»]", "", program).replace("{@", "{ Trace.entered();")


if __name__ == "__main__":
    print(plain(Generator(int(sys.argv[1]) if sys.argv[1:] else 1).program()), end="")
