package plain;

import static lombok.AccessLevel.PROTECTED;

import java.util.List;
import java.util.Map;
import lombok.*;
import lombok.experimental.*;

public class Accessor {
    @Getter
    @Setter
    static class Names {
        static int shared;
        @Getter @Setter static String asked;
        int plain, table[][];
        boolean open, isShut, island, is;
        Boolean boxed, isBoxed2;
        String uName, URL, _under, x, $skipped;
        final List<? extends Number> fixed = null;
        transient Map.Entry<String, int[]> entry;
        @Getter(AccessLevel.NONE) int hidden;
        @Getter(PROTECTED) @Setter(value = AccessLevel.PACKAGE) int guarded;
        @Setter(AccessLevel.PRIVATE) @Getter(AccessLevel.MODULE) int own;
        @Getter(lazy = true) private final double lazySum = Math.random();
    }

    @Data
    static class Written {
        int same, otherCase, otherArity, tolerated, spread;
        boolean verb, isLong;

        long getSame() { return 0; }
        void setSame(String text) {}
        int GETOTHERCASE() { return 0; }
        int getOtherArity(int n) { return 0; }
        void setOtherArity() {}
        @Tolerate void setTolerated(String text) {}
        int getSpread(int... all) { return 0; }
        void setSpread(int first, int... rest) {}
        boolean getVerb() { return false; }
        void setIsLong(int n) {}
    }

    @Getter(AccessLevel.PACKAGE)
    @Setter(AccessLevel.NONE)
    @Data
    static class Levels {
        int usual;
        @Setter int asked;
    }

    @Data
    @Accessors(chain = true)
    static class Chained<T extends Comparable<T>> {
        T item;
        @Setter static int count;
        @Accessors(fluent = true) int merged;
        @Accessors(chain = false) int unchained;
        @Accessors(makeFinal = true) int sealed;

        @Data
        static class Within {
            int depth;
        }

        @Getter
        @Setter
        class Inner<U> {
            Map<T, U> both;
        }
    }

    @Data
    @With
    @AllArgsConstructor
    @Accessors(fluent = true, prefix = {"m", "_", "is"})
    static class Fluent {
        int mSize, _width, mode, other;
        boolean mOpen, isShut;
    }

    @Data
    @Accessors(fluent = true, chain = false, prefix = {"f", ""})
    static class Unchained {
        int fFirst, second;
        boolean isThird;
    }

    @With
    @WithBy
    @AllArgsConstructor
    static class Withers<T> {
        static int shared;
        final int preset = 1;
        final T item;
        int count;
        long total;
        float share;
        char letter;
        boolean isOpen;
        @With(AccessLevel.NONE) @WithBy(AccessLevel.NONE) String kept;

        Withers<T> withCount(long wide) { return this; }
    }

    @With
    record Point(int x, @With(PROTECTED) int y) {}

    @Getter
    @RequiredArgsConstructor
    enum Planet {
        EARTH(1);

        private final int moons;
        @Setter private String note;
    }
}
