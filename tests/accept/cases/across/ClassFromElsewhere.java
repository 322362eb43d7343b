//! rules syntax-error uninitialized-use unresolved-name type-mismatch
import java.lang.reflect.Method;

// Given the arguments "ClassFromElsewhere$Tool" and "ClassFromElsewhere$Made", each line prints 1, then 2.
class ClassFromElsewhere {
    static class Tool {
        private static void run(int level) { System.out.println(level); } //! value level = ?
    }

    static class Made {
        Made(int size) { System.out.println(size); } //! value size = ?
    }

    public static void main(String[] args) throws Exception {
        Tool.run(1);
        for (Method method : Class.forName(args[0]).getDeclaredMethods()) method.invoke(null, 2);
        new Made(1);
        Class.forName(args[1]).getDeclaredConstructors()[0].newInstance(2);
    }
}
