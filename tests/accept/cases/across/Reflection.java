//! rules syntax-error uninitialized-use unresolved-name type-mismatch
import java.lang.reflect.Method;

class Reflection {
    static class Enumerated {
        static int any(int given) { return given; } //! value given = ?
    }

    static class Computed {
        static int any(int given) { return given; } //! value given = ?
    }

    static class Loaded {
        Loaded(int given) { System.out.println(given); } //! value given = ?
    }

    static class Itself {
        int any(int given) { return given; } //! value given = ?

        void dispatch(String name) throws Exception {
            getClass().getDeclaredMethod(name, int.class).invoke(this, 2);
        }
    }

    static class Named {
        static int asked(int given) { return given; } //! value given = ?

        static int other(int given) { return given; } //! value given = 1
    }

    static class Overwritten {
        final int size;

        Overwritten() { size = 3; }

        int read() {
            int seen = size; //! value seen = ?
            return seen;
        }
    }

    static void enumerate() throws Exception {
        for (Method method : Enumerated.class.getDeclaredMethods()) method.invoke(null, 2);
    }

    static void compute(String name) throws Exception {
        Class<?> type = Computed.class;
        type.getDeclaredMethod(name, int.class).invoke(null, 2);
    }

    static void load() throws Exception {
        Class.forName("Reflection$Loaded").getDeclaredConstructor(int.class).newInstance(2);
    }

    static void name() throws Exception {
        Named.class.getDeclaredMethod("asked", int.class).invoke(null, 2);
    }

    static void overwrite(Overwritten target) throws Exception {
        for (var field : Overwritten.class.getDeclaredFields()) {
            field.setAccessible(true);
            field.setInt(target, 4);
        }
    }

    static void direct() {
        Enumerated.any(1);
        Computed.any(1);
        new Loaded(1);
        new Itself().any(1);
        Named.asked(1);
        Named.other(1);
    }
}
