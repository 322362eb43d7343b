//! rules syntax-error uninitialized-use unresolved-name type-mismatch
// Through JNI, `poke` sets both fields to 2 and calls `Events.fired(2)`. Then this prints 1, 2 and "2 2".
class NativeCode {
    static { System.loadLibrary("poke"); }

    static class Events {
        static final int LIMIT = one();

        static int one() { return 1; }

        private static void fired(int code) { System.out.println(code); } //! value code = ?
    }

    private final long handle;

    NativeCode() { handle = 0; }

    native void poke();

    public static void main(String[] args) {
        Events.fired(1);
        NativeCode made = new NativeCode();
        made.poke();
        long handle = made.handle; //! value handle = ?
        int limit = Events.LIMIT; //! value limit = ?
        int result = Events.one(); //! value result = 1
        System.out.println(handle + " " + limit * result);
    }
}
