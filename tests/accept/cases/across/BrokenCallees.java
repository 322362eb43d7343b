//! rules uninitialized-use
class BrokenCallees {
    interface Shape {
        int sides();

        int corners();
    }

    static class Square implements Shape {
        public int sides() { return 4; }

        public int corners() { return 4; }
    }

    interface Named {
        int letters();
    }

    static class Bob implements Named {
        public int letters() { return 3; }
    }

    static int mistyped() { return "four"; }

    static int unfinished(boolean b) {
        if (b) return 1;
    }

    int reads(Shape shape, Named named) {
        int a = shape.sides(); //! value a = ?
        int b = named.letters(); //! value b = ?
        int c = mistyped(); //! value c = ?
        return a + b + c;
    }

    Named lambda() {
        return () -> 
    }

    Shape triangle() {
        return new Shape( {
            public int sides() { return 3; }
    }
}
