//! rules syntax-error
class Unassigned {
    static int sometimes(boolean b) {
        int y;
        if (b) y = 3;
        int z = y + 1; //! value y = ?; value z = ?
        return y;
    }

    static int always(boolean b) {
        int y;
        if (b) y = 3; else y = 3;
        int got = sometimes(b); //! value got = ?
        return y + got; //! value y = 3
    }
}
