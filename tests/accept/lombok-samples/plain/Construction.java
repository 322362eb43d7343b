package plain;

import java.util.List;
import lombok.*;
import lombok.experimental.*;

public class Construction {
    @NoArgsConstructor(force = true, access = AccessLevel.PROTECTED)
    @RequiredArgsConstructor
    @AllArgsConstructor(access = AccessLevel.PACKAGE)
    static class Three {
        static int shared;
        final int needed;
        final int preset = 1;
        @NonNull String checked;
        @NonNull String given = "";
        long free = 2;
        byte $skipped;
    }

    @AllArgsConstructor(staticName = "of")
    @NoArgsConstructor(staticName = "empty", access = AccessLevel.PROTECTED)
    static class Pair<A extends Number & Runnable, B> {
        A first;
        List<B> second;
    }

    @Data
    static class Bean {
        final String id;
        int count;
    }

    @Data(staticConstructor = "make")
    static final class Made {
        final String id;
    }

    @Data(staticConstructor = "make")
    static class MadeByHand {
        final String id;

        MadeByHand(String id) { this.id = id; }
    }

    @Data
    static class OwnConstructor {
        int count;

        OwnConstructor(long wide) {}

        @Override public String toString() { return ""; }
        @Override public int hashCode() { return 0; }
    }

    @Data
    static class Tolerant {
        int count;

        @Tolerate Tolerant(long wide) {}
    }

    @Data
    @AllArgsConstructor
    static class Asked {
        int count;
    }

    @Value
    static class Frozen {
        static int shared;
        String text;
        int preset = 3;
        public int open;
        @NonFinal int changing;
        @PackagePrivate int near;
    }

    @Value
    @NonFinal
    static class Thawed {
        int size;
    }

    @Value
    @EqualsAndHashCode(callSuper = true)
    static class Heir extends Asked {
        int more;

        Heir(int more) {
            super(0);
            this.more = more;
        }
    }

    @Value
    @FieldDefaults(level = AccessLevel.PROTECTED)
    static class Both {
        int size;
    }

    @FieldDefaults(makeFinal = true, level = AccessLevel.PRIVATE)
    @RequiredArgsConstructor
    @ToString
    static class Service {
        static int shared;
        String name;
        @NonFinal int calls;
        protected int preset = 1;
    }

    @UtilityClass
    class Tools {
        int count;
        final int LIMIT = 8;

        int twice(int n) { return 2 * n; }

        class Part {}
    }

    @StandardException
    static class Failure extends RuntimeException {
        Failure(String message) { super(message); }
    }
}
