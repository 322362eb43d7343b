//! rules syntax-error uninitialized-use unused-variable dead-store redundant-initializer constant-condition unreachable-code division-by-zero null-dereference unresolved-name type-mismatch
import java.util.*;

class Loud {
    int field;

    void onlyUpdated(int p) {
        int n = 0; //! unused-variable
        n++;
        n += p;
        p++; //! dead-store
    }

    int inALambda() {
        Runnable action = () -> {
            int inner = 1; //! dead-store
            inner = 2;
            field = inner;
        };
        action.run();
        String name = ""; //! redundant-initializer
        name = toString();
        return name.length();
    }

    int swapGoneWrong(int a, int b) {
        a = b;
        b = a; //! dead-store
        return a;
    }

    int decided(int p) {
        int limit = 3;
        if (p > 0 && limit > 2) p++; //! constant-condition
        while (limit > 5) { //! constant-condition
            p++; //! unreachable-code
            p++;
        }
        return limit == 3 ? p : -p; //! constant-condition
    }

    int nullByATest(String s, int[] cells, Loud other) {
        if (s == null && s.isEmpty()) return 0; //! null-dereference
        if (cells != null || cells.length > 0) return 1; //! null-dereference
        if (!(other != null)) other.field = 1; //! null-dereference
        return 2;
    }

    void otherDereferences(boolean b) {
        List<String> none = null;
        if (b) {
            for (String s : none) field++; //! null-dereference
        }
    }

    long zero(long n, boolean b) {
        int width = 2;
        if (b) n %= width - 2; //! division-by-zero
        return n / (width >> 2); //! division-by-zero
    }

    int afterAJump(int p) {
        for (int i = 0; i < p; i++) {
            continue;
            field++; //! unreachable-code
        }
        throw new IllegalStateException();
        return 1; //! unreachable-code
    }

    void suppressedOtherwise() {
        int a = 1; /* flowlens-ignore dead-store */ //! unused-variable
    }

    static {
        int atStart = 1; //! unused-variable
    }
}
