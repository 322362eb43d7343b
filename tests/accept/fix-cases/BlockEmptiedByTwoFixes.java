// Neither removal alone would empty its block.
public class BlockEmptiedByTwoFixes {
    public static void main(String[] args) {
        int spare = 1; //! gone spare
        if (args.length > 0) { int a = 1; int b = 2; } //! gone 0) { }
        else { int c = 1; c++; } //! gone else { }
        for (String each : args) { String copy = each; } //! gone args) { }
        try { System.out.println("tried"); } finally { int d = 1; } //! gone finally { }
    }
}
