//! rules syntax-error uninitialized-use unused-variable dead-store redundant-initializer constant-condition unreachable-code division-by-zero null-dereference unresolved-name type-mismatch
import java.io.*;
import java.util.*;

// Everyday code that must get no finding.
class Quiet {
    static final boolean DEBUG = false;
    static final int LEVEL = 0;

    int switchedOff(int n) {
        int extra = 0;
        if (DEBUG) extra = 1;
        if (DEBUG && n > 0) return 1;
        if (extra > 0) return 2;
        if (LEVEL != 0) n /= LEVEL;
        while (true) {
            if (n++ > 3) return n;
        }
    }

    void flagInFinally(Writer writer) throws IOException {
        boolean done = false;
        try {
            writer.flush();
            done = true;
        } finally {
            if (!done) writer.close();
        }
    }

    void closedByHand(String path) throws IOException {
        Reader reader = null;
        try {
            reader = new FileReader(path);
            reader.read();
        } finally {
            if (reader != null) reader.close();
        }
    }

    String previous(List<String> items) {
        String last = null;
        boolean first = true;
        for (String item : items) {
            if (!first && last.equals(item)) return item;
            first = false;
            last = item;
        }
        return last;
    }

    int exempt(Object o, int unusedParameter) throws IOException {
        int ignored = 1, _hidden = 2, unusedToo = 3;
        for (int each : new int[3]) {}
        try (Reader reader = new StringReader("")) {
        } catch (RuntimeException e) {
        }
        if (o instanceof String text) return 1;
        o = null;
        return 0;
    }

    int postIncrement(int[] cells, int i) {
        cells[i++] = 1;
        return cells[i++];
    }

    int staticThroughNull() {
        Quiet quiet = null;
        return quiet.LEVEL + Objects.hashCode(quiet) + ("" + quiet).length();
    }

    double floatingDivision(double d) {
        int zero = 0;
        return d / zero;
    }

    void asserted() {
        int n = 1;
        assert n == 1;
    }

    Runnable capturedOnly() {
        int n = 1;
        return new Runnable() { public void run() { System.out.println(n); } };
    }

    @SuppressWarnings("unused")
    void suppressed() {
        int a = 1;
    }

    void suppressedOneByOne(int p) {
        @SuppressWarnings({"rawtypes", "flowlens:unused-variable"}) int a = 1;
        // flowlens-ignore dead-store
        p = 2;
        int c = 1; // flowlens-ignore unused-variable
    }

    int callersDoNotCount() {
        return divide(1, 0) + (zero() == 0 ? 1 : 2);
    }

    private int divide(int a, int b) { return b == 0 ? 0 : a / b; }

    private int zero() { return 0; }

    int boxedMayBeAnything() {
        Integer a = 1000, b = 1000;
        return a == b ? 1 : 0;
    }
}
