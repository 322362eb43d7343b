//! rules syntax-error unresolved-name type-mismatch uninitialized-use constant-condition division-by-zero
// Lombok changes the modifiers, types and initializers of what is written.
import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntUnaryOperator;
import lombok.*;
import lombok.Builder.Default;
import lombok.experimental.NonFinal;
import lombok.experimental.UtilityClass;

class ChangedDeclarations {
    @Builder
    static class Defaults {
        @Default private final int parts = 0;
        private final int twice = this.parts * 2;

        int share() {
            int copy = parts; //! value copy = ?
            return 10 / copy;
        }
    }

    @RequiredArgsConstructor
    static class Lazy {
        private final int base;
        @Getter(lazy = true) private final int next = base + 1;
        @Getter(lazy = false) private final int fixed = 3;

        int read() {
            AtomicReference<Object> holder = requireNonNull(next);
            int wrong = next; //! type-mismatch
            return fixed; //! value fixed = 3
        }
    }

    @Value
    static class Immutable {
        int small = 3;
        boolean always = true;
        @NonFinal int changing = 0;

        int narrow() {
            byte narrowed = small;
            int result;
            while (always) {
                result = narrowed;
                break;
            }
            int divisor = changing; //! value divisor = ?
            return result / divisor;
        }
    }

    @With
    @AllArgsConstructor
    @NoArgsConstructor(force = true)
    static class Forced {
        private final int size;

        Forced(long ignored) { size = 7; }

        int read() {
            int copy = size; //! value copy = ?
            return copy;
        }
    }

    @UtilityClass
    static class Numbers {
        final int BASE = 10;

        int twice(int n) { return n * 2; } //! def twice

        class Inner {}
    }

    int utility() {
        IntUnaryOperator doubling = Numbers::twice; //! definition twice = twice
        Object inner = new Numbers.Inner();
        Numbers none = null;
        int four = none.twice(2); //! callees twice = twice
        return doubling.applyAsInt(Numbers.BASE) + four; //! value BASE = 10
    }
}
