//! rules syntax-error uninitialized-use unresolved-name type-mismatch
// Prints 0: the finalizer runs on an object whose constructor threw.
class Finalized {
    final int size;

    Finalized(boolean valid) {
        if (!valid) throw new IllegalArgumentException();
        size = 3;
    }

    @Override
    protected void finalize() {
        int seen = size; //! value seen = ?
        System.out.println(seen);
    }

    public static void main(String[] args) throws Exception {
        try { new Finalized(args.length > 0); } catch (IllegalArgumentException e) { System.gc(); }
        Thread.sleep(1000);
    }
}
