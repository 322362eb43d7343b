// Reading a generic field, or taking from a generic list, casts the value.
import java.util.ArrayList;
import java.util.List;

public class InheritedFieldHoldsImpliedCast {
    static class Box<T> { T value; }

    static class TextBox extends Box<String> {
        void probe() { String text = value; }
    }

    static void take(List<String> names) { String first = names.remove(0); }

    @SuppressWarnings({"unchecked", "rawtypes"})
    public static void main(String[] args) {
        int spare = 1; //! gone spare
        Box box = new TextBox();
        box.value = 1;
        try { ((TextBox) box).probe(); } catch (ClassCastException e) { System.out.println("field"); }
        try { take(new ArrayList(List.of(1))); } catch (ClassCastException e) { System.out.println("call"); }
    }
}
