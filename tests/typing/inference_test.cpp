#include <doctest/doctest.h>

#include "tests/support/check_typing.h"

namespace flowlens::testing {
namespace {

TEST_CASE("types flow through nested generic calls and lambdas") {
    check_typing(R"(
        class A {
            void f(List<String> words, Map<String, ? extends Number> sizes) {
                var groups = words.stream().collect(
                    Collectors.groupingBy(w -> w.length(), Collectors.mapping(v -> v.charAt(0), Collectors.toList())));
                Object seen = groups; //! groups: Map<Integer, List<Character>>
                words.sort(Comparator.comparing(w -> w.trim())); //! w: String
                sizes.entrySet().stream().map(Map.Entry::getValue).forEach(n -> n.intValue()); //! intValue -> java.lang.Number.intValue()
                var copy = new ArrayList<>(words); //! copy: ArrayList<String>
                var arrays = words.stream().toArray(String[]::new); //! arrays: String[]
                var sets = words.stream().collect(Collectors.toCollection(TreeSet::new)); //! sets: TreeSet<String>
                long count = Optional.of(1).orElseGet(() -> 2); //! orElseGet: Integer
            }
        })");
}

TEST_CASE("var takes a type without captures") {
    check_typing(R"(
        class A {
            void f(List<? extends Number> numbers, List<? super Integer> sinks, boolean b) {
                var first = numbers.get(0); //! first: Number
                var same = sinks; //! same: List<? super Integer>
                var either = b ? new ArrayList<String>() : new HashSet<String>();
                either.iterator(); //! iterator: Iterator<String>
                for (var each : numbers) {} //! each: Number
                var type = numbers.getClass(); //! type: Class<? extends List>
            }
        })");
}

TEST_CASE("a raw type erases its members, and an unchecked argument the result") {
    check_typing(R"(
        class A {
            <T> List<T> same(List<T> list) { return list; }
            void f(List raw) {
                raw.iterator(); //! iterator: Iterator
                same(raw); //! same: List
            }
        })");
}

TEST_CASE("an anonymous diamond is typed once its arguments are known") {
    check_typing(R"(
        abstract class Box<T> { T held; }
        class A {
            Box<String> box = new Box<>() {
                int size() { return held.length(); } //! held: String
            };
        })");
}

TEST_CASE("patterns take their types from what they match, and are in scope where they have matched") {
    check_typing(R"(
        sealed interface Maybe<T> {} record Some<T>(T value) implements Maybe<T> {}
        class A {
            int text;
            void f(Maybe<String> maybe, Object thing) {
                if (maybe instanceof Some(var value)) value.length(); //! value: String
                if (thing instanceof String text || text > 0) {} //! text: int
                if (!(thing instanceof String text)) return;
                text.length(); //! text: String
                var number = switch (thing) { case Integer i -> i; case Long l -> l; default -> 'c'; }; //! number: long
            }
        })");
}

TEST_CASE("what a missing class would decide is unknown, not Object") {
    check_typing(R"(
        class A {
            void f(Widget widget, List<String> words) {
                widget.sort(Comparator.comparing(w -> w.anything())); //! w: ?
                words.stream().map(w -> widget.of(w)).forEach(made -> made.anything()); //! made: ?
                Optional.of(widget).get().anything(); //! get: ?
            }
        })");
}

TEST_CASE("a type that doubles with each statement ends as unknown") {
    std::string code = "class A { <T> Map<T, T> twice(T one) { return null; } void f(String v0) {";
    for (int i = 1; i <= 100; ++i) code += "var v" + std::to_string(i) + " = twice(v" + std::to_string(i - 1) + ");";
    check_typing(code + "\n v1.size(); //! v1: Map<String, String>\n Object last = v100; //! v100: ?\n } }");
}

}  // namespace
}  // namespace flowlens::testing
