//! rules syntax-error unresolved-name type-mismatch; precision points-to
// Analyses see through a generated accessor to its field, and allow for the calls that generated code makes.
import lombok.Builder;
import lombok.Getter;
import lombok.Value;
import lombok.experimental.Delegate;

class ThroughAccessors {
    @Getter
    static class Limits {
        private final int most = 8;
        private int changing = 3;
    }

    @Value
    static class Frozen {
        boolean always = true;
    }

    interface Shape {
        int sides();
    }

    @Builder
    static class Square implements Shape {
        int width; //! references width = built

        public int sides() { return 4; } //! def Square.sides
    }

    static class Scale {
        public int times(int factor) {
            return 2 * factor; //! value factor = ?
        }
    }

    static class Wrapper {
        @Delegate Scale scale = new Scale();
    }

    @Builder(builderMethodName = "sum")
    private static int add(int amount) {
        return amount + 1; //! value amount = ?
    }

    public static void main(String[] args) {
        Limits limits = new Limits();
        int most = limits.getMost(); //! value most = 8
        int changing = limits.getChanging(); //! value changing = ?
        Shape shape = Square.builder().width(2).build(); //! def built
        int sides = shape.sides(); //! callees sides = Square.sides
        int scaled = new Scale().times(1) + new Wrapper().times(2);
        int total = add(1) + sum().amount(2).build();
        System.out.println(most + changing + sides + scaled + total + " " + new Frozen().isAlways());
    }
}
