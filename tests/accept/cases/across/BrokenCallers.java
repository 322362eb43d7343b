//! rules uninitialized-use unresolved-name type-mismatch
class BrokenCallers {
    static int halfTyped(boolean b) {
        if (b) return 1 + ;
        return 2;
    }

    static void shown(int amount) {
        System.out.println(amount); //! value amount = ?
    }

    void fine() { //! def fine
        int got = halfTyped(true); //! value got = ?
        shown(1);
        int own = 6 * 7; //! value own = 42
    }

    void beingTyped() {
        fine(); //! callees fine = fine
        shown(2 +
    }
}
