//! rules syntax-error unresolved-name type-mismatch
import java.util.function.Supplier;

class UnusualReceivers {
    interface Op {
        int apply(int n);

        default int twice(int n) { return apply(apply(n)); } //! def Op.twice
    }

    interface Negated extends Op {
        int raw(int n);

        default int apply(int n) { return -raw(n); } //! def Negated.apply
    }

    enum Step implements Op {
        UP {
            public int apply(int n) { return n + 1; } //! def UP.apply
        },
        STAY;

        public int apply(int n) { return n; } //! def Step.apply
    }

    static class Unrelated {
        public int apply(int n) { return 0; } //! def Unrelated.apply
    }

    static class Adapter extends Unrelated implements Op {}

    record Box(String get) implements Supplier<String> {} //! def Box.get

    static class Lazy implements Supplier<String> {
        public String get() { return ""; } //! def Lazy.get
    }

    <T extends Unrelated & Op> int calls(Op op, T both, Step step, Supplier<String> supplier) {
        Negated negated = n -> n;
        class Local implements Op {
            public int apply(int n) { return 7; } //! def Local.apply
        }
        class Heir extends Local {
            public int twice(int n) { return 8; } //! def Heir.twice
        }
        Local local = new Heir();
        op.apply(1); //! callees apply = Negated.apply UP.apply Step.apply Unrelated.apply Local.apply
        both.apply(1); //! callees apply = Unrelated.apply
        step.apply(1); //! callees apply = UP.apply Step.apply
        local.twice(1); //! callees twice = Op.twice Heir.twice
        supplier.get(); //! callees get = Box.get Lazy.get
        return negated.twice(1); //! callees twice = Op.twice
    }
}
