//! rules syntax-error uninitialized-use unresolved-name type-mismatch
import java.util.function.IntSupplier;

class ControlFlow {
    enum Size { SMALL, LARGE }

    static void mayThrow() {}

    int switchOnAString() {
        String key = "b";
        int found = switch (key) { //! value found = 2
            case "a" -> 1;
            case "b", "c" -> 2;
            default -> 3;
        };
        return found;
    }

    int fallThrough() {
        int n = 0;
        switch ('b') {
            case 'a': n += 1;
            case 'b': n += 2;
            default: n += 4;
            case 'c': n += 8; break;
            case 'd': n += 16;
        }
        return n; //! value n = 14
    }

    int everyArmAgrees(Size size) {
        int n = switch (size) { case SMALL -> 1; case LARGE -> { yield 1; } }; //! value n = 1
        return n;
    }

    int anOldSwitchMayMatchNothing(Size size) {
        int n = 0;
        switch (size) { case SMALL: case LARGE: n = 1; }
        return n; //! value n = ?
    }

    int finallyRunsOnEveryPath() {
        int step = 1;
        try {
            mayThrow();
            step = 2;
        } finally {
            System.out.println(step); //! value step = ?
        }
        return step; //! value step = 2
    }

    int labelledBlock(boolean b) {
        int n = 1;
        done: {
            if (n == 1) break done;
            n = 2;
        }
        return n; //! value n = 1
    }

    int doWhileRunsOnce() {
        int n = 0;
        do { n++; } while (false);
        return n; //! value n = 1
    }

    IntSupplier captures() {
        int base = 20;
        class Local implements IntSupplier {
            public int getAsInt() {
                IntSupplier inner = () -> base + 1; //! value base = 20
                return inner.getAsInt();
            }
        }
        return () -> {
            int twice = base * 2; //! value twice = 40
            return twice + new Local().getAsInt();
        };
    }

    int aGuardMayFail(Object o) {
        int n = 0;
        switch (o) {
            case String s when s.isEmpty() -> n = 1;
            default -> {}
        }
        return n; //! value n = ?
    }

    int anAssertMayBeOff() {
        int n = 0;
        assert (n = 1) > 0;
        return n; //! value n = ?
    }

    int closeMayThrow(AutoCloseable resource) {
        int n = 0;
        try (resource) {
            resource.hashCode();
            n = 1;
        } catch (Exception e) {
            return n; //! value n = ?
        }
        return n; //! value n = 1
    }

    int arraysAndFieldsAreNotTracked(int[] cells) {
        cells[0] = 1;
        mayThrow();
        int read = cells[0]; //! value read = ?
        return read;
    }

    int noValueYet(boolean b) {
        int n;
        if (b) n = 5;
        return n; //! uninitialized-use; value n = ?
    }

    int libraryConstants() {
        long most = Integer.MAX_VALUE + 1L; //! value most = 2147483648L
        double pi = Math.PI; //! value pi = 3.141592653589793
        String separator = java.io.File.separator; //! value separator = ?
        return (int) (most + pi) + separator.length();
    }
}
