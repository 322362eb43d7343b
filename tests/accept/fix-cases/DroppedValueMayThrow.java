// Each unused value throws, runs toString() or initializes a class.
public class DroppedValueMayThrow {
    static class Loud {
        static int count = 1;
        static { System.out.println("initialized"); }
        public String toString() { System.out.println("printed"); return ""; }
    }

    static int calls;

    static Integer nothing() { calls++; return null; }

    static void unbox() { int n = nothing(); }
    static void choose(Integer boxed) { Object n = boxed == null ? boxed : 0; }
    static void step(Integer boxed) { Integer n = boxed; n++; }
    static void divide(int by) { int n = 1; n /= by; }
    static void allocate() { long[] all = new long[Integer.MAX_VALUE]; }
    static void bind(String text) { Runnable later = text::trim; }
    static void load() { int n = Loud.count; }
    static void print(Object loud) { String text = ""; text += loud; }

    static void attempt(Runnable action) {
        try { action.run(); } catch (Throwable e) { System.out.println(e.getClass()); }
    }

    public static void main(String[] args) {
        int spare = 1; //! gone spare
        attempt(() -> unbox());
        attempt(() -> choose(null));
        attempt(() -> step(null));
        attempt(() -> divide(0));
        attempt(() -> allocate());
        attempt(() -> bind(null));
        attempt(() -> load());
        System.out.println("between");
        attempt(() -> print(new Loud()));
    }
}
