package plain;

import java.io.IOException;
import java.util.List;
import lombok.AccessLevel;
import lombok.Getter;
import lombok.experimental.Delegate;
import lombok.experimental.FieldNameConstants;

@lombok.extern.java.Log
public class Others {
    interface Source<T> {
        T next() throws IOException;
        <U extends T> U pick(List<U> all, int... more);
        default void skip() {}
        static void helper() {}
        boolean equals(Object other);
    }

    interface Skipping {
        void skip();
    }

    interface Sized {
        int size();
    }

    static class Radio {
        @Getter int volume;

        public void tune(double frequency) {}
        void repair() {}
        @Override public String toString() { return ""; }
    }

    static class Player<E> {
        @Delegate(excludes = Skipping.class) Source<List<E>> source;
        @Delegate(types = Sized.class) List<E> queue;

        @Delegate
        Radio radio() { return null; }
    }

    @FieldNameConstants
    static class Row {
        static int shared;
        transient int cached;
        int id, userName;
        @FieldNameConstants.Exclude int secret;
    }

    @FieldNameConstants(asEnum = true, innerTypeName = "Column", level = AccessLevel.PACKAGE, onlyExplicitlyIncluded = true)
    static class Table {
        @FieldNameConstants.Include int id;
        int other;
    }

    @FieldNameConstants
    static class Extended {
        int id;

        static class Fields {
            static final String all = "*";
        }
    }
}
