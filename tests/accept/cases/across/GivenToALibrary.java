//! rules syntax-error uninitialized-use unresolved-name type-mismatch
import com.google.gson.Gson;
import com.google.gson.reflect.TypeToken;
import java.util.List;

// With Gson this prints 2, 3, 4, 0, 1 and 6, then 10 and 7.
class GivenToALibrary {
    static class Nested { final int depth; Nested() { depth = 1; } }

    static class Holder { Nested nested; }

    static class Listed { final int rank; Listed() { rank = 1; } }

    static class Copied { final int size; Copied() { size = 1; } }

    static class NeverConstructed { final int count; NeverConstructed(String unused) { count = 1; } }

    record Point(int x) {
        Point { System.out.println(x); } //! value x = ?
    }

    static class Numbers {
        static final int TEN = times(5);

        private static int times(int factor) { return factor * 2; } //! value factor = 5
    }

    static class Plain {
        int seven() { return 7; }
    }

    static Object copy(Object original) { return new Gson().fromJson("{size: 4}", original.getClass()); }

    public static void main(String[] args) {
        Gson gson = new Gson();
        int deep = gson.fromJson("{nested: {depth: 2}}", Holder.class).nested.depth; //! value deep = ?
        List<Listed> all = gson.fromJson("[{rank: 3}]", new TypeToken<List<Listed>>() {}.getType());
        int ranked = all.get(0).rank; //! value ranked = ?
        int sized = ((Copied) copy(new Copied())).size; //! value sized = ?
        int counted = gson.fromJson("{}", NeverConstructed.class).count; //! value counted = ?
        System.out.println(deep + "\n" + ranked + "\n" + sized + "\n" + counted);
        new Point(1);
        gson.fromJson("{x: 6}", Point.class);
        int ten = Numbers.TEN; //! value ten = 10
        int plain = new Plain().seven(); //! value plain = 7
        System.out.println(ten + "\n" + plain);
    }
}
