//! rules syntax-error uninitialized-use unresolved-name type-mismatch
class Conversions {
    static String made(String part) { return part + "b"; }

    static String literal() { return "ab"; }

    static Object boxed() { return 1; }

    static Object text() { return "x"; }

    static <T> T same(T value) { return value; }

    static float rounded() { return 16777217; }

    static char letter() { return 65; }

    static double zero(boolean negative) { return negative ? -0.0 : 0.0; }

    static long widen(long value) { return value << 33; }

    static int divide(int by) { return 1 / by; }

    static int caught(int by) {
        try {
            return divide(by);
        } catch (ArithmeticException e) {
            return -1;
        }
    }

    static int fails(boolean b) {
        if (b) throw new IllegalStateException();
        return 5;
    }

    static String describe(Object value) { return value instanceof Integer ? "number" : "other"; }

    static void sign(double given) {
        System.out.println(given); //! value given = ?
    }

    static void mixed(Object given) {
        System.out.println(given); //! value given = ?
    }

    static void fromFinally(int given) {
        System.out.println(given); //! value given = ?
    }

    static void first(int a, int b) {
        System.out.println(a + b); //! value a = 1; value b = 2
    }

    static void calls(boolean b) {
        boolean identical = made("a") == literal(); //! value identical = ?
        String joined = "" + letter() + rounded(); //! value joined = "A1.6777216E7"
        long shifted = widen(1); //! value shifted = 8589934592L
        double either = zero(b); //! value either = ?
        double minus = zero(true); //! value minus = -0.0
        int rescued = caught(0); //! value rescued = ?
        String kind = describe(1); //! value kind = ?
        String kept = same("x"); //! value kept = "x"
        int before = 0;
        try {
            before = fails(b);
        } catch (IllegalStateException e) {
            System.out.println(e);
        } finally {
            fromFinally(before);
        }
        System.out.println(before); //! value before = ?
        sign(0.0);
        sign(-0.0);
        mixed("1");
        mixed(1);
        int step = 1;
        first(step, ++step);
        System.out.println(identical + joined + shifted + either + minus + rescued + kind + kept + boxed() + text());
    }
}
