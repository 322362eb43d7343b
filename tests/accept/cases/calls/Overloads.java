//! rules syntax-error uninitialized-use unresolved-name type-mismatch
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

class Overloads {
    void f(long n) {} //! def long
    void f(Integer n) {} //! def Integer
    void f(Object o) {} //! def Object
    void f(int... all) {} //! def varargs
    void f(CharSequence s) {} //! def CharSequence

    void run(Runnable action) {} //! def Runnable
    <T> void run(Supplier<T> action) {} //! def Supplier
    void map(ToIntFunction<String> function) {} //! def ToInt
    void map(Function<String, String> function) {} //! def Function

    Overloads(String s) {} //! def byString
    Overloads(double d) { //! def byDouble
        this("" + d); //! callees this = byString
    }

    static class Item {
        int weight() { return 1; } //! def weight
        Item next() { return this; } //! def next
    }

    static <T> T first(List<? extends T> items) { return items.get(0); }

    void calls(List<Item> items, Map<String, List<Item>> groups, boolean b) {
        f(1); //! callees f = long
        f('c'); //! callees f = long
        f(Integer.valueOf(1)); //! callees f = Integer
        f(Short.valueOf((short) 1)); //! callees f = Object
        f(1.0); //! callees f = Object
        f(); //! callees f = varargs
        f(1, 2); //! callees f = varargs
        f(new int[0]); //! callees f = varargs
        f(first(List.of("a"))); //! callees f = CharSequence
        f(b ? 1 : 'c'); //! callees f = long
        run(() -> {}); //! callees run = Runnable
        run(() -> 1); //! callees run = Supplier
        run(() -> new Item()); //! callees run = Supplier
        map((String s) -> s.length()); //! callees map = ToInt
        map((String s) -> s.trim()); //! callees map = Function
        new Overloads(1); //! callees new = byDouble; callees Overloads = byDouble
        items.stream().map(item -> item.next()).findFirst().orElseThrow().weight(); //! callees next = next; callees weight = weight
        items.stream().collect(Collectors.groupingBy(Item::weight)).forEach((k, v) -> v.get(0).next()); //! callees next = next
        for (var entry : groups.entrySet()) first(entry.getValue()).weight(); //! callees weight = weight
        items.sort(Comparator.comparing((Item item) -> item.next().weight()).thenComparing(item -> item.weight())); //! callees weight = weight
        groups.computeIfAbsent("a", key -> new ArrayList<>()).get(0).weight(); //! callees weight = weight
        var copy = new ArrayList<>(items);
        copy.toArray(Item[]::new)[0].weight(); //! callees weight = weight
        (switch (items.size()) { case 0 -> null; default -> items.get(0); }).weight(); //! callees weight = weight
    }
}
