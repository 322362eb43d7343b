#!/usr/bin/env python3
"""Hold the certain claims about fields, arrays and types against a JVM: faults.py [--seed N] [--count N]

flowlens reads random methods over two objects, two arrays, a string, a list, an Optional and a value of a few classes.
The JVM runs instrumented copies on many inputs, in which the objects and arrays are often the same. A claim is false if

  null-dereference, division-by-zero   the operation on its line ever completes
  impossible-cast, empty-optional      the same; for a cast, on a value other than null
  index-out-of-bounds                  the same; for "the last round", in the last round of its loop
  constant-condition                   the condition goes both ways
  endless-loop                         the loop goes round twice and then ends
  dump ranges                          the read gives a value outside its range, nullness or class

The bar: no false claim, and some claims of every kind.
"""

import argparse
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from common import jdk, records, require_flowlens, verdict
from programs import Block, Hidden, Probe, render

FAULTS = ["null-dereference", "division-by-zero", "impossible-cast", "empty-optional", "index-out-of-bounds"]
RULES = [*FAULTS, "constant-condition", "endless-loop"]
CLASSES = ["Shape", "Circle", "Square", "Round", "String", "int[]"]
PARAMETERS = "Box p, Box q, int[] a, int[] b, int x, int y, Object o, String s, List<String> l, Optional<String> t"
IMPORTS = "import java.util.*;\n\n"
SHARED = """class Box {
    static int shared;
    int n;
    Box next;
    Color color = Color.RED;
    final int fixed = Trace.random.nextInt(3);

    static void stir(Box box) { shared++; if (box != null) { box.n++; box.next = box.next == null ? box : null; } }
    static void risk() { if (Trace.random.nextBoolean()) throw new IllegalStateException(); }
}
enum Color { RED, GREEN, BLUE }
interface Round {}
class Shape {}
class Circle extends Shape implements Round {}
final class Square extends Shape {}
"""
TRACE = """class Trace {
    interface Method { void run(%s); }
    static final Random random = new Random(Long.getLong("seed"));
    static List<Set<String>> seen;
    static int rounds;

    static void note(int probe, Object what) { seen.get(probe).add(what.toString()); }
    static boolean test(int probe, boolean value) { note(probe, value); return value; }
    static int read(int probe, int value) { note(probe, value); return value; }
    static <T> T read(int probe, T value) {
        note(probe, value == null ? "null" : value.getClass().getSimpleName());
        return value;
    }
    static void round() { if (++rounds > 40) throw new Error(); }

    @SafeVarargs static <T> T any(T... choices) { return choices[random.nextInt(choices.length)]; }
    static int small() { return random.nextInt(-1, 5); }
    static int[] array() { return random.ints(random.nextInt(5), -1, 4).toArray(); }

    static void run(int probes, Method... methods) {
        seen = new ArrayList<>();
        while (seen.size() < probes) seen.add(new HashSet<>());
        for (Method method : methods)
            for (int run = 0; run < 600; run++) {
                Box p = new Box(), other = new Box();
                p.n = small(); other.n = small(); Box.shared = small(); rounds = 0;
                p.next = any(p, other, null); other.next = any(p, other, null); p.color = any(Color.values());
                int[] a = array();
                Object o = any(new Shape(), new Circle(), new Square(), "s", a, null);
                var l = new ArrayList<>(Collections.nCopies(random.nextInt(3), "e"));
                try {
                    method.run(p, any(p, other, other, null), a, any(a, array()), small(), small(), o,
                               any("", "a", "abc", null), l, Optional.ofNullable(any("v", null)));
                } catch (RuntimeException | Error expected) {
                }
            }
        for (Set<String> values : seen) System.out.println(String.join(" ", values));
    }

    public static void main(String[] args) {
%s    }
}
"""
SUPERTYPES = {"Circle": {"Shape", "Round"}, "Square": {"Shape"}, "String": {"CharSequence"}}


class Program:
    """Each line has at most one operation that a claim may be about."""

    def __init__(self, name, seed):
        self.name, self.random, self.probes = name, Random(f"{seed} {name}"), []
        self.pick = self.random.choice
        self.methods, self.counters = [f"m{n}" for n in range(8)], []
        methods = [[f"static void {name}({PARAMETERS}) ", self.body()] for name in self.methods]
        tree = [f"class {name} ", Block(methods)]
        self.plain, self.instrumented = render(tree, False), render(tree, True)

    def probe(self, kind, body):
        self.probes.append(Probe(len(self.probes), kind, body))
        return len(self.probes) - 1, self.probes[-1]

    def read(self, name):
        number, probe = self.probe("read", name)
        return [Hidden(f"Trace.read({number}, "), probe, Hidden(")")]

    def number(self):
        """Nothing in it can throw."""
        choices = ["x", "y", "k", "p.n", "p.fixed", "Box.shared", "a.length", "b.length", "l.size()", "0", "1", "2"]
        name = self.pick(choices + self.counters * 6)
        node = self.read(name) if name in ("x", "y", "k", *self.counters) else name
        return [node, self.pick([" + 1", " - 1"])] if self.random.random() < 0.2 else node

    def condition(self):
        equality = self.pick(["==", "!="])
        match self.pick(["number"] * 5 + ["null", "null", "type", "type", "same", "color", "size", "element"]):
            case "number":
                test = [self.number(), f" {self.pick(['<', '<=', '>', '>=', '==', '==', '!='])} ", self.number()]
            case "null":
                test = [self.pick([self.read(self.pick("qos")), "p.next"]), f" {equality} null"]
            case "type":
                test = [self.read("o"), f" instanceof {self.pick(CLASSES)}"]
            case "same":
                test = self.pick([f"p {equality} q", f"a {equality} b", f"p.next {equality} q"])
            case "color":
                test = f"p.color {equality} Color.{self.pick(['RED', 'GREEN', 'BLUE'])}"
            case "size":
                test = self.pick(["l.isEmpty()", "t.isPresent()", "t.isEmpty()", '"a".equals(s)'])
            case _:
                test = f"{self.pick('ab')}[0] {equality} 1"
        number, probe = self.probe("condition", test)
        return [Hidden(f"Trace.test({number}, "), probe, Hidden(")")]

    def operation(self):
        """A statement that may throw, and then a note that it has not."""
        completed = "true"
        match self.pick(["null", "null", "index", "index", "index", "divide", "cast", "optional"]):
            case "null":
                rule, code = "null-dereference", self.pick(["k = q.n", "k = p.next.n", "k = s.length()", "q.n = 0"])
            case "index":
                start, end = self.pick([("k = a[", "]"), ("k = b[", "]"), ("l.get(", ")"), ('"ab".charAt(', ")")])
                rule, code = "index-out-of-bounds", [start, self.number(), end]
            case "divide":
                rule, code = "division-by-zero", [f"k = 7 {self.pick('/%')} (", self.number(), ")"]
            case "cast":
                rule, code, completed = "impossible-cast", f"o = ({self.pick(CLASSES)}) o", "o != null"
            case _:
                rule, code = "empty-optional", "t.get()"
        number, probe = self.probe(rule, code)
        last = " || ".join(f"last${counter}" for counter in self.counters) or "false"
        every = " && ".join(f"last${counter}" for counter in self.counters) or "false"
        note = f' if ({completed}) Trace.note({number}, {every} ? "last" : {last} ? "some" : "done");'
        return [probe, ";", Hidden(note)]

    def change(self):
        number = self.number
        return self.pick(
            [
                lambda: [self.pick(["k", "x", "p.n", "Box.shared"]), " = ", number(), ";"],
                lambda: ["if (q != null) q.", self.pick(["n = 1;", "n++;", "next = null;", "color = Color.BLUE;"])],
                lambda: f"p.next = {self.pick(['null', 'q', 'new Box()'])};",
                lambda: f"p.color = Color.{self.pick(['RED', 'GREEN'])};",
                lambda: self.pick(["Box.stir(p);", "Box.stir(q);", "Box.risk();"]),
                lambda: self.pick(["b = a;", "b = new int[2];", "b = new int[] {1, 2, 3};", "b[0] = 1;", "a[0]++;"]),
                lambda: f"o = {self.pick(['new Circle()', 'new Square()', 'new Shape()', 's', 'a', 'null'])};",
                lambda: self.pick(['l.add("e");', "l.clear();", "l = new ArrayList<>();", "l.remove(s);"]),
                lambda: f"t = {self.pick(['Optional.empty()', 'Optional.ofNullable(s)', 't.map(String::trim)'])};",
                lambda: f"s = {self.pick(['null', 't.orElse(null)', 'String.valueOf(x)'])};",
            ]
        )()

    def counting_loop(self, depth):
        i = f"i{len(self.probes)}"
        bound = self.pick(["a.length", "a.length", "2", "3", "y"])
        start, test, step, last = self.pick(
            [("0", f"< {bound}", "++", f"{bound} - 1"), ("0", f"<= {bound}", "++", bound), (bound, ">= 0", "--", "0")]
        )
        self.probe("loop", i)
        self.counters.append(i)
        body = self.block(depth - 1, 2)
        self.counters.pop()
        body[0] = [Hidden(f"boolean last${i} = {i} == {last}; "), body[0]]
        return [f"for (int {i} = {start}; {i} {test}; {i}{step}) ", body]

    def waiting_loop(self):
        number, probe = self.probe("endless-loop", ["while (", self.condition(), ") "])
        body = Block([[Hidden(f"Trace.round(); rounds${number}++; "), self.change()]])
        ended = Hidden(f' if (rounds${number} > 1) Trace.note({number}, "done");')
        return [Hidden(f"int rounds${number} = 0; "), probe, body, ended]

    def statement(self, depth):
        kinds = ["change", "change", "operation", "operation"]
        match self.pick(kinds + (["if"] * 5 + ["guard", "guard", "for", "while", "try"]) * (depth > 0)):
            case "change":
                return self.change()
            case "operation":
                return self.operation()
            case "if":
                test = ["if (", self.condition(), ") ", self.block(depth - 1, 2)]
                return [test, " else ", self.block(depth - 1, 1)] if self.random.random() < 0.4 else test
            case "guard":
                return ["if (", self.condition(), ") return;"]
            case "for":
                return self.counting_loop(depth)
            case "while":
                return self.waiting_loop()
        return ["try ", self.block(depth - 1, 3), f" catch (RuntimeException e{depth}) ", self.block(0, 1)]

    def block(self, depth, size):
        return Block(self.statement(depth) for _ in range(size))

    def body(self):
        return Block(["int k = p.n + a.length + b.length + l.size();", "t.isPresent();", *self.block(3, 6)])


def write(folder, classes):
    for name, text in classes.items():
        Path(folder, f"{name}.java").write_text(text)
    return sorted(Path(folder).glob("*.java"))


def observe(programs, seed):
    """For each probe, what the runs saw there."""
    runs = "".join(f"run({len(p.probes)}, {', '.join(f'{p.name}::{m}' for m in p.methods)});\n" for p in programs)
    classes = {"Box": SHARED, "Trace": TRACE % (PARAMETERS, runs)} | {p.name: p.instrumented for p in programs}
    with tempfile.TemporaryDirectory() as folder:
        files = write(folder, {name: IMPORTS + text for name, text in classes.items()})
        subprocess.run([jdk() / "bin/javac", "-J-XX:TieredStopAtLevel=1", "-nowarn", *files], check=True)
        java = [jdk() / "bin/java", "-XX:TieredStopAtLevel=1", "-XX:-StackTraceInThrowable", f"-Dseed={seed}"]
        rows = subprocess.run([*java, "-cp", folder, "Trace"], check=True, stdout=subprocess.PIPE, text=True).stdout
    probes = [probe for program in programs for probe in program.probes]
    return {probe: set(row.split()) for probe, row in zip(probes, rows.splitlines(), strict=True)}


def locate(program, claim):
    """The probe that a claim is about. There is none for a fault in a statement that is not watched."""
    start = claim["line"] - IMPORTS.count("\n"), claim["column"]
    kind = {"range": "read", "constant-condition": "condition"}.get(claim["rule"], claim["rule"])
    on_line = [probe for probe in program.probes if probe.kind == kind and probe.start[:1] == start[:1]]
    return next((probe for probe in on_line if kind != "read" or probe.start == start), None)


def is_false(claim, seen):
    if claim["rule"] == "constant-condition":
        return len(seen) == 2
    if claim["rule"] != "range":
        return "last" in seen if "last round" in claim["message"] else bool(seen)
    if "min" in claim:
        return any(not claim["min"] <= int(value) <= claim["max"] for value in seen)
    classes = seen - {"null"}
    if claim.get("null") == "never" and "null" in seen or claim.get("null") == "always" and classes:
        return True
    return "instanceOf" in claim and any(claim["instanceOf"] not in {c, *SUPERTYPES.get(c, ())} for c in classes)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=50, help="the number of classes, of 8 methods each")
    options = parser.parse_args()
    require_flowlens()
    programs = {f"P{n}": Program(f"P{n}", options.seed) for n in range(options.count)}
    seen = observe(list(programs.values()), options.seed)

    folder = Path(tempfile.mkdtemp(prefix="flowlens-faults-"))
    write(folder, {"Box": SHARED} | {name: IMPORTS + program.plain for name, program in programs.items()})
    print(f"the programs are in {folder}, which is kept on a failure", flush=True)
    claims = records("check", folder, "--rules", ",".join(RULES))
    claims += [record | {"rule": "range"} for record in records("dump", "ranges", folder)]

    made, false = Counter(), []
    for claim in claims:
        program = programs.get(Path(claim["file"]).stem)
        probe = program and locate(program, claim)
        if not probe or " may be empty " in claim.get("message", ""):
            continue
        made[claim["rule"]] += 1
        if is_false(claim, seen[probe]):
            false.append("{file}:{line}:{column}: false {rule}: the JVM saw ".format(**claim) + str(seen[probe]))

    holds = not false and all(made[rule] for rule in [*RULES, "range"])
    if holds:
        shutil.rmtree(folder)
    print("\n".join([*false[:20], ", ".join(f"{made[rule]} {rule}" for rule in [*RULES, "range"])]))
    verdict(holds, f"{len(false)} false claims of {made.total()}")


if __name__ == "__main__":
    main()
