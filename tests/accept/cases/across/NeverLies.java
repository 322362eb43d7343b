//! rules syntax-error uninitialized-use unresolved-name type-mismatch
import java.util.function.IntUnaryOperator;

public class NeverLies {
    public static int exported(int given) {
        return given; //! value given = ?
    }

    public int overridable() { return 1; }

    public final int closed() { return 2; }

    static native int fromC();

    @Deprecated(since = "1")
    @interface Hook {}

    @Hook
    static int annotated(int hooked) {
        return hooked; //! value hooked = ?
    }

    static int widened(long wide) {
        return (int) wide; //! value wide = 97L
    }

    static int packed(int first, int... rest) {
        return first + rest.length; //! value first = 3
    }

    static int reassigned(int changed) {
        changed += 1;
        return changed; //! value changed = 5
    }

    static int recursive(int depth, int kept) {
        return depth > 9 ? kept : recursive(depth + 1, kept); //! value depth = ?; value kept = 7
    }

    static int finallyWins() {
        try { return 1; } finally { return 2; }
    }

    static int throwsOrReturns(boolean b) {
        if (b) throw new IllegalStateException();
        return 8;
    }

    static <T> T same(T value) { return value; }

    static int viaReference(int referenced) {
        return referenced; //! value referenced = ?
    }

    static double half() { return 1 / 2; }

    void calls(boolean b) {
        int a = exported(1); //! value a = 1
        int c = overridable(); //! value c = ?
        int d = closed(); //! value d = 2
        int e = fromC(); //! value e = ?
        int f = annotated(1) + widened('a') + packed(3) + packed(3, 4, 5) + reassigned(4) + recursive(0, 7);
        int g = finallyWins(); //! value g = 2
        int h = throwsOrReturns(b); //! value h = 8
        IntUnaryOperator operator = NeverLies::viaReference;
        int i = viaReference(1) + operator.applyAsInt(2);
        double j = half(); //! value j = 0.0
        System.out.println(a + c + d + e + f + g + h + i + j + same(1));
    }
}
