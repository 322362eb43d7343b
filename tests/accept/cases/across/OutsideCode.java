//! rules syntax-error uninitialized-use unresolved-name type-mismatch
import com.example.absent.Repository;

class Hidden {
    public int inherited(int given) { return given; } //! value given = ?

    public static class InheritedClass {
        public int size() { return 1; }

        public static int take(int given) { return given; } //! value given = ?
    }
}

public class OutsideCode extends Hidden {
    public sealed interface Closed permits Only {
        int size();
    }

    record Only() implements Closed {
        public int size() { return 1; }
    }

    public sealed interface Ajar permits Reopened {
        int size();
    }

    public static non-sealed class Reopened implements Ajar {
        public int size() { return 1; }
    }

    interface Internal {
        default int size() { return 1; }
    }

    public interface Published extends Internal {}

    static class Plain implements Internal {}

    public static class NoConstructor {
        private NoConstructor() {}

        public int size() { return 1; }
    }

    @Repository
    interface Generated {
        int size();
    }

    static class Fake implements Generated {
        public int size() { return 1; }
    }

    interface Source {
        int size();
    }

    static class One implements Source {
        public int size() { return 1; }
    }

    static int two() { return 2; }

    int local() { return 1; }

    protected int hook() { return 1; }

    int calls(Closed closed, Ajar ajar, Internal internal, NoConstructor made, Generated generated, Source source,
              InheritedClass nested) {
        int a = closed.size(); //! value a = 1
        int b = ajar.size(); //! value b = ?
        int c = internal.size(); //! value c = ?
        int d = made.size(); //! value d = 1
        int e = generated.size(); //! value e = ?
        int f = source.size(); //! value f = ?
        int g = nested.size(); //! value g = ?
        int h = local(); //! value h = 1
        int i = hook(); //! value i = ?
        Source other = OutsideCode::two;
        return a + b + c + d + e + f + g + h + i + other.size() + inherited(1) + InheritedClass.take(1);
    }
}
