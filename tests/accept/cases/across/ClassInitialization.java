//! rules syntax-error uninitialized-use unresolved-name type-mismatch
import java.io.PrintStream;
import java.util.EnumSet;

// Each early read prints 0, and the last line 10.
class ClassInitialization {
    static int ten() { return 10; }

    static class LoadsByName {
        static {
            try { Class.forName("ClassInitialization$Plugin"); } catch (ClassNotFoundException e) { throw new Error(e); }
        }

        static final int SIZE = ten();
    }

    static class Plugin {
        static {
            int seen = LoadsByName.SIZE; //! value seen = ?
            System.err.println(seen);
        }
    }

    static class ListsAnEnum {
        static final Object ALL = EnumSet.allOf(Mode.class);
        static final int SIZE = ten();
    }

    enum Mode {
        ON;

        Mode() {
            int seen = ListsAnEnum.SIZE; //! value seen = ?
            System.err.println(seen);
        }
    }

    static class Prints {
        static { System.out.println("loading"); }

        static final int SIZE = ten();
    }

    enum Hooks {
        START;

        Runnable action;
    }

    static class RunsAHook {
        static { Hooks.START.action.run(); }

        static final int SIZE = ten();
    }

    static class Quiet {
        static final Object NAMES = java.util.List.of("a".trim());
        static final int SIZE = ten();
    }

    public static void main(String[] args) {
        System.setOut(new PrintStream(System.out) {
            @Override
            public void println(String line) {
                int seen = Prints.SIZE; //! value seen = ?
                System.err.println(seen);
            }
        });
        Hooks.START.action = () -> {
            int seen = RunsAHook.SIZE; //! value seen = ?
            System.err.println(seen);
        };
        new LoadsByName();
        new ListsAnEnum();
        new Prints();
        new RunsAHook();
        int size = Quiet.SIZE; //! value size = 10
        System.err.println(size);
    }
}
