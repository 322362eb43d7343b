"""Random Java programs that pass objects around: object_programs.py [SEED] prints one.

Each object has a class of its own and travels through a few channels (a field, a stream, an exception...) before
it is called, so a flow that an analysis loses shows as a missing callee. Channels share classes and methods, so
objects mix as well. Text between `«` and `»` is only in the instrumented version (see call_edges.py), and `@` marks
the start of a function whose calls are checked. Both versions have the same lines. A seed that is a multiple of 1000
uses each channel of object_channels.txt once.
"""

import re
import sys
from itertools import count
from pathlib import Path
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
record Wrapped(Object value) {}
static class Probe implements Comparable<Probe> {
    Job job;
    public boolean equals(Object other) { ((Probe) other).job = job; return true; }
    public int compareTo(Probe other) { other.job = job; return 0; }
}
static Job shared;
static <T> T same(T value) {@ return value; }
@SafeVarargs static <T> T last(T... values) {@ return values[values.length - 1]; }
static void raise(Failure failure) {@ throw failure; }
"""

# Each takes the object in $a to $b, which it declares. Other names end in $n. Members follow a line `--`.
CHANNELS = Path(__file__).with_name("object_channels.txt").read_text().split("\n\n")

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

    def through_channel(self, lines, variable, other, channel):
        code, _, members = channel.partition("\n--\n")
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
        head = f"static class {name} {{ {static} Job pass(Job {parameter}, Job {other}) throws Exception {{@"
        self.members += [head, *lines, f"return {result}; }} }}"]
        self.helpers.append(f"{name}.pass" if static else f"new {name}().pass")
        return self.helpers[-1]

    def travel(self, lines, variable, other, depth):
        for _ in range(self.random.randint(1, 3)):
            if depth < 2 and self.random.random() < 0.25:
                reuse = self.helpers and self.random.random() < 0.5
                value = f"{self.random.choice(self.helpers) if reuse else self.new_helper(depth)}({variable}, {other})"
            else:
                value = self.through_channel(lines, variable, other, self.random.choice(CHANNELS))
            variable = self.arrive(lines, value)
        return variable

    def arrive(self, lines, value):
        """Calls the object. Returns a variable that is effectively final, so that lambdas can capture it."""
        variable = self.fresh("v")
        lines += [f'Job {variable} = {value};« Trace.holds("{variable}", {variable});»', f"{variable}.run();"]
        return variable

    def with_main(self, lines):
        prelude = Template(PRELUDE).substitute(public=self.public)
        head = "public static void main(String[] args) throws Exception {"
        return "\n".join([prelude, *self.members, head, *lines, "}", "}", ""])

    def program(self):
        main = []
        for _ in range(self.random.randint(3, 8)):
            self.travel(main, self.new_object(main), self.new_object(main), 0)
        return self.with_main(main)

    def each_channel_once(self):
        """Every channel gets objects of its own, which no earlier channel has handed to a library."""
        main = []
        for channel in CHANNELS:
            name, lines = self.fresh("channel"), []
            self.arrive(lines, self.through_channel(lines, self.new_object(lines), self.new_object(lines), channel))
            self.members += [f"static void {name}() throws Exception {{", *lines, "}"]
            main.append(f"{name}();")
        return self.with_main(main)


def program(seed):
    return Generator(seed).program() if seed % 1000 else Generator(seed).each_channel_once()


def plain(text):
    return re.sub("«.*?»", "", text).replace("{@", "{")


def instrumented(text):
    return re.sub("[«»]", "", text).replace("{@", "{ Trace.entered();")


if __name__ == "__main__":
    print(plain(program(int(sys.argv[1]) if sys.argv[1:] else 1)), end="")
