//! rules syntax-error uninitialized-use unresolved-name type-mismatch; precision rta
class ConstantsFollowPrecision {
    interface Animal { int legs(); }

    static class Dog implements Animal { public int legs() { return 4; } } //! def Dog
    static class Hen implements Animal { public int legs() { return 2; } }

    public static void main(String[] args) {
        Animal animal = new Dog();
        int count = animal.legs(); //! value count = 4; callees legs = Dog
        System.out.println(count);
    }
}
