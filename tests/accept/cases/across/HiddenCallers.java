//! rules syntax-error uninitialized-use unresolved-name type-mismatch
class HiddenCallers {
    enum Coin {
        ONE(1, 100), TWO(2, 100) {};

        Coin(int worth, int per) {
            System.out.println(worth + per); //! value worth = ?; value per = 100
        }
    }

    static class Base {
        Base(int size) {
            System.out.println(size); //! value size = ?
        }
    }

    static class Chained {
        Chained() { this(5); }

        Chained(int size) {
            System.out.println(size); //! value size = ?
        }
    }

    static class Made {
        Made(int size) {
            System.out.println(size); //! value size = ?
        }
    }

    record Range(int low, int high) {
        Range {
            System.out.println(low + high); //! value low = 0; value high = ?
        }
    }

    interface Sink { void take(int amount); }

    static class Plain {
        public void take(int amount) {
            System.out.println(amount); //! value amount = ?
        }
    }

    static class Adapted extends Plain implements Sink {}

    static class Inherits {
        public void accept(int amount) {
            System.out.println(amount); //! value amount = ?
        }
    }

    static class ForALibrary extends Inherits implements java.util.function.IntConsumer {}

    static void underALambda(int amount) {
        System.out.println(amount); //! value amount = ?
    }

    static void fromAField(int amount) {
        System.out.println(amount); //! value amount = ?
    }

    Runnable field = () -> fromAField(2);

    void calls(Sink sink) {
        new Base(1);
        new Base(2) {};
        new Chained(6);
        new Chained();
        new Made(1);
        java.util.stream.IntStream.of(2).mapToObj(Made::new).toList();
        new Range(0, 1);
        new Range(0, 2);
        new Plain().take(1);
        sink.take(2);
        new Inherits().accept(1);
        java.util.stream.IntStream.of(2).forEach(new ForALibrary());
        underALambda(1);
        java.util.stream.IntStream.of(2).forEach(n -> underALambda(n));
        fromAField(1);
    }
}
