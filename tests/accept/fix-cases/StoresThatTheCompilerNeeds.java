// No run reads the first values, but the compiler sees a path from before each try to its catch.
public class StoresThatTheCompilerNeeds {
    public static void main(String[] args) {
        int port = 1; //! gone port = 1
        port = 2; //! gone port = 2
        port = 3; //! kept
        try { port = 4; Integer.parseInt("x"); } catch (RuntimeException e) { System.out.println(port); }
        int count;
        do {
            count = 1; //! kept
            try { count = 2; Integer.parseInt("x"); } catch (RuntimeException e) { break; }
            count = 3;
        } while (false);
        System.out.println(count);
    }
}
