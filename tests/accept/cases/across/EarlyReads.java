//! rules syntax-error uninitialized-use unresolved-name type-mismatch
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;

class EarlyReads {
    static int ten() { return 10; }

    static class LeaksOnAnotherPath {
        final int size;

        LeaksOnAnotherPath(boolean valid) {
            if (valid) {
                size = 3;
            } else {
                throw new IllegalStateException("bad " + this);
            }
        }

        @Override
        public String toString() {
            int seen = size; //! value seen = ?
            return "" + seen;
        }
    }

    static class LeaksInALoop {
        final int size;

        LeaksInALoop(int tries) {
            while (true) {
                if (tries-- == 0) {
                    size = 3;
                    break;
                }
                show();
            }
        }

        void show() {
            int seen = size; //! value seen = ?
            System.out.println(seen);
        }
    }

    static class LeaksOnlyAfterTheStore {
        final int size;

        LeaksOnlyAfterTheStore(boolean loud) {
            if (loud) {
                size = 3;
                show();
            } else {
                size = 3;
            }
        }

        void show() {
            int seen = size; //! value seen = 3
            System.out.println(seen);
        }
    }

    static class ReadWhileDeserialized implements Serializable {
        final int size = ten();

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            int seen = size; //! value seen = ?
            in.skipBytes(seen);
            in.defaultReadObject();
        }
    }

    enum Registered {
        FIRST;

        static final int BASE = ten();

        Registered() { peek(); }

        static void peek() {
            int seen = BASE; //! value seen = ?
            System.out.println(seen);
        }
    }

    static class ThroughALambda {
        static final int FIRST = java.util.Optional.of(1).map(n -> peek()).get();
        static final int SECOND = ten();

        static int peek() {
            int seen = SECOND; //! value seen = ?
            return seen;
        }
    }

    interface WithDefault {
        int SEEN = Implementor.peek();

        default void touch() {}
    }

    static class Implementor implements WithDefault {
        static final int VALUE = ten();

        static int peek() {
            int seen = VALUE; //! value seen = ?
            return seen;
        }
    }

    static class Singleton {
        static final Singleton INSTANCE = new Singleton();
        static final int LIMIT = ten();
        final int copy = LIMIT;

        int read() {
            int seen = copy; //! value seen = ?
            return seen;
        }
    }

    static class InnerReadsOuter {
        final Inner inner = new Inner();
        final int size = ten();

        class Inner {
            int seen = size; //! value seen = ?
        }
    }

    static class ThroughAnAnonymousClass {
        static final Object FIRST = new Object() { int seen = peek(); };
        static final int SECOND = ten();

        static int peek() {
            int seen = SECOND; //! value seen = ?
            return seen;
        }
    }

    static class ThroughAnEnumBody {
        enum Mode { ON { { peek(); } } }

        static final Mode FIRST = Mode.ON;
        static final int SECOND = ten();

        static int peek() {
            int seen = SECOND; //! value seen = ?
            return seen;
        }
    }

    static class ThroughAConstructorReference {
        static final Object FIRST = java.util.Optional.empty().orElseGet(Made::new);
        static final int SECOND = ten();

        static class Made {
            int seen = SECOND; //! value seen = ?
        }
    }
}
