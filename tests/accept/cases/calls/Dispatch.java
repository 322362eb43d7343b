//! rules syntax-error uninitialized-use unresolved-name type-mismatch
import java.util.function.Supplier;

class Dispatch {
    enum Operation {
        ADD { int apply() { return 1; } }, //! def ADD
        KEEP;

        int apply() { return 0; } //! def Operation
    }

    interface Left { default void pick() {} } //! def Left

    interface Right { default void pick() {} } //! def Right

    static class Both implements Left, Right {
        public void pick() { //! def Both
            Left.super.pick(); //! callees pick = Left
        }
    }

    static class OnlyLeft implements Left {}

    static class Hides {
        static void shared() {} //! def Hides
    }

    static class Hider extends Hides {
        static void shared() {} //! def Hider
    }

    sealed interface Shape permits Round, Flat { int area(); }

    record Round(int radius) implements Shape {
        public int area() { return 3; } //! def Round
    }

    record Flat(int side) implements Shape {
        public int area() { return 4; } //! def Flat
    }

    interface Named { String name(); }

    static class Outer {
        void greet() {} //! def Outer.greet

        class Inner {
            void viaOuter() {
                greet(); //! callees greet = Outer.greet Sub.greet
            }
        }
    }

    static class Sub extends Outer {
        void greet() {} //! def Sub.greet

        class Inner {
            void viaSuper() {
                Sub.super.greet(); //! callees greet = Outer.greet
            }
        }
    }

    <T extends Runnable & Named> void calls(Operation operation, Left left, Shape shape, T both) {
        operation.apply(); //! callees apply = ADD Operation
        left.pick(); //! callees pick = Left Both
        Hides hides = new Hider();
        hides.shared(); //! callees shared = Hides
        Hider.shared(); //! callees shared = Hider
        shape.area(); //! callees area = Round Flat
        if (shape instanceof Round round) round.area(); //! callees area = Round
        class Local implements Named {
            public String name() { return ""; } //! def Local
        }
        var anonymous = new Named() {
            public String name() { return extra(); } //! def anonymous; callees extra = extra

            String extra() { return ""; } //! def extra
        };
        Named reference = this::toString; //! def reference
        anonymous.extra(); //! callees extra = extra
        anonymous.name(); //! callees name = anonymous
        reference.name(); //! callees name = Local anonymous reference
        Supplier<Integer> bound = shape::area; //! callees area = Round Flat
    }
}
