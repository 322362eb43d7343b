//! rules syntax-error uninitialized-use unresolved-name type-mismatch
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.stream.Stream;

// Prints 1 and 2 twice, then 1.
class ClassThroughAHelper {
    static class Handed {
        static void run(int level) { System.out.println(level); } //! value level = ?
    }

    static class Instantiated {
        static void run(int level) { System.out.println(level); } //! value level = ?
    }

    static class Kept {
        static void run(int level) { System.out.println(level); } //! value level = 1
    }

    static void runAll(Class<?> type) throws Exception {
        for (Method method : Stream.of(type).map(Class::getDeclaredMethods).flatMap(Arrays::stream).toList())
            method.invoke(null, 2);
    }

    public static void main(String[] args) throws Exception {
        Handed.run(1);
        runAll(Handed.class);
        Instantiated.run(1);
        runAll(new Instantiated().getClass());
        synchronized (Kept.class) { Kept.run(1); }
        java.util.logging.Logger.getLogger(Kept.class.getName());
    }
}
