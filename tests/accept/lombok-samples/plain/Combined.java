package plain;

import java.util.List;
import lombok.*;
import lombok.experimental.*;

public class Combined {
    @Builder
    @RequiredArgsConstructor
    @AllArgsConstructor
    static class Defaults {
        @Builder.Default final int defaultedFixed = 1;
        @Builder.Default @NonNull String defaultedText = "";
        @Builder.Default int defaultedFree = 2;
    }

    @Value
    @SuperBuilder
    static class FrozenBase {
        int size;
        int preset = 1;
    }

    @Data
    @SuperBuilder
    @NoArgsConstructor
    @AllArgsConstructor
    static class Entity {
        Long id;
    }

    @Data(staticConstructor = "of")
    @Builder
    static class Made {
        final int size;
    }

    @Value(staticConstructor = "of")
    @Builder
    @With
    static class FrozenMade<T> {
        T item;
    }

    @Data
    static class ByMethod {
        final int size;

        @Builder
        static ByMethod create(int size, String note) { return new ByMethod(size); }
    }

    @Data
    static class Twice {
        int size;

        @Builder Twice(int size) {}
        @Builder(builderMethodName = "named", builderClassName = "Named") Twice(String name) {}
    }

    @Data
    @Builder
    @Accessors(fluent = true)
    static class Fluent {
        boolean isOpen, shut;
        @Getter(AccessLevel.NONE) @Singular List<String> taxes, responses, classes, policies, userIDs;
    }

    @Data
    static class Flags {
        boolean isOpen, open2, isa, is_x;
        Boolean isBoxed;
        String a, aB, A1;

        boolean getOpen2() { return false; }
        void setOpen(boolean open) {}
        protected boolean canEqual(Object other) { return true; }
    }

    @Getter
    @With
    @AllArgsConstructor
    abstract static class Abstract {
        int size;
    }

    @Getter
    @ToString
    @AllArgsConstructor
    @FieldDefaults(level = AccessLevel.PRIVATE, makeFinal = true)
    enum Level {
        LOW(false);

        boolean loud;
    }

    @Builder
    @AllArgsConstructor(access = AccessLevel.NONE)
    static class ByHand {
        int size;

        ByHand(int size) {}

        static class ByHandBuilder {
            ByHandBuilder() {}
            public ByHand build() { return null; }
            @Override public String toString() { return ""; }
        }
    }

    @Data
    static class Marked {
        @NonNull String first;
        @Setter(AccessLevel.NONE) @NonNull final String second;
        @NonNull int primitive;
    }

    @UtilityClass
    static class Tools {
        @Getter @Setter int count;
    }
}
