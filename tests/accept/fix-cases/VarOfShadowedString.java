// Here `String` is not the type of a string literal.
public class VarOfShadowedString {
    static class String {}

    public static void main(java.lang.String[] args) {
        int spare = 1; //! gone spare
        var text = "unset";
        text = "set";
        System.out.println(text);
    }
}
