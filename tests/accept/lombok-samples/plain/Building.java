package plain;

import java.io.IOException;
import java.util.*;
import lombok.*;
import lombok.experimental.Accessors;
import lombok.experimental.SuperBuilder;
import lombok.experimental.Tolerate;

public class Building {
    @Builder(toBuilder = true)
    static class Mail<T extends CharSequence> {
        static int shared;
        final int preset = 1;
        int given = 2;
        @Builder.Default final int defaultedSize = 3;
        T subject;
        int[] sizes;
        @Singular List<String> recipients;
        @Singular Set<? extends Number> entries;
        @Singular SortedSet<T> boxes;
        @Singular Collection<? super T> addresses;
        @Singular List<int[]> lastChildren;
        @Singular Map<String, List<T>> headers;
        @Singular("datum") NavigableMap<?, Long> data;
        @Singular List raws;
        @Singular List<Byte> statuses, names, matches, indices, halves, keys, cases, hashes, values, heroes;
    }

    @Builder(builderMethodName = "draft", buildMethodName = "seal", builderClassName = "Draft", setterPrefix = "with",
            access = AccessLevel.PROTECTED)
    @Accessors(prefix = "m")
    static class Parcel {
        int mGrams;
        boolean isFragile;
        @Singular Iterable<String> mLabels;
    }

    @Builder(builderMethodName = "", access = AccessLevel.PACKAGE, toBuilder = true)
    @Value
    static class Frozen {
        int size;
        int preset = 1;
        @Builder.Default String defaultedText = "";
    }

    @Data
    @Builder
    @NoArgsConstructor
    @AllArgsConstructor
    static class Bean {
        int size;
    }

    @Data
    @Builder
    static class OnlyBuilt {
        int size;
    }

    @Builder
    static class Partial {
        int size, width, depth;

        static PartialBuilder builder(int size) { return new PartialBuilder().size(size, size); }

        static class PartialBuilder {
            int width = 4;

            PartialBuilder size(int a, int b) {
                this.size = a + b;
                return this;
            }

            @Tolerate PartialBuilder depth(String text) { return this; }
        }
    }

    static class Sources<T> {
        @Builder(toBuilder = true)
        Sources(T item, @Singular List<String> tags) throws IOException {
            this.item = item;
            this.tags = tags;
        }

        T item;
        List<String> tags;

        @Builder(builderMethodName = "lists", builderClassName = "Lists")
        static <E extends Number> List<E> list(E first, E... rest) { return null; }

        @Builder(builderMethodName = "call", buildMethodName = "run")
        void act(T item, int times) {}

        @Builder(builderMethodName = "sum")
        static int add(int left, int right) { return 0; }
    }

    @Builder(toBuilder = true)
    record Point(int x, @Singular List<String> labels) {}

    @SuperBuilder(toBuilder = true)
    abstract static class Shape<T> {
        T label;
        @Builder.Default int defaultedSides = 3;
    }

    @SuperBuilder(toBuilder = true, setterPrefix = "set")
    @Data
    @EqualsAndHashCode(callSuper = false)
    static class Box<C> extends Shape<List<C>> {
        @Singular List<C> items;
    }

    @SuperBuilder
    static class Animal {
        String name;
    }

    @SuperBuilder
    static class Dog extends Animal {
        int tricks;

        abstract static class DogBuilder<C extends Dog, B extends DogBuilder<C, B>> extends AnimalBuilder<C, B> {
            B clever() { return tricks(9); }
        }
    }
}
