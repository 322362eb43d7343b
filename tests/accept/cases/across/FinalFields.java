//! rules syntax-error uninitialized-use unresolved-name type-mismatch
class FinalFields {
    static final int COMPUTED = ten() * 2;
    static final String LATE;
    static int mutable = 1;

    static { LATE = "late"; }

    final int agreed;
    final int disputed;
    final int passed;

    FinalFields(int passed) {
        agreed = 4;
        disputed = 1;
        this.passed = passed;
    }

    FinalFields() {
        agreed = 4;
        disputed = 2;
        passed = 9;
    }

    static int ten() { return 10; }

    int reads() {
        int a = COMPUTED; //! value a = 20
        String b = LATE; //! value b = "late"
        int c = mutable; //! value c = ?
        int d = agreed; //! value d = 4
        int e = disputed; //! value e = ?
        int f = new FinalFields(8).passed; //! value f = ?
        return a + b.length() + c + d + e + f;
    }

    static class ReadTooEarly {
        static final int FIRST = peek();
        static final int SECOND = ten();

        static int peek() {
            int early = SECOND; //! value early = ?
            return early;
        }
    }

    abstract static class Base {
        Base() { show(); }

        abstract void show();
    }

    static class Derived extends Base {
        final int size;

        Derived() { size = 3; }

        void show() {
            int seen = size; //! value seen = ?
            System.out.println(seen);
        }
    }
}
