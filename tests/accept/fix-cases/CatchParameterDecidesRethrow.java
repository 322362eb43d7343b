// Without the store, `throw e` could throw no IOException, and the outer catch would not compile.
import java.io.IOException;

public class CatchParameterDecidesRethrow {
    public static void main(String[] args) throws Exception {
        int spare = 1; //! gone spare
        try {
            try {
                Integer.parseInt("x");
            } catch (Exception e) {
                if (args.length > 0) throw e;
                e = new Exception(); //! kept
            }
        } catch (IOException e) {
            System.out.println("outer");
        }
        System.out.println("done");
    }
}
