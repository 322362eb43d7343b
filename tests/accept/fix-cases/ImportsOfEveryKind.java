import static java.lang.Math.PI; //! gone PI
import static java.lang.Integer.*; //! gone Integer
import java.io.*; //! gone java.io
import java.time.*; //! kept
import java.util.Map; //! kept
import java.util.Set; //! gone import java.util.Set
import java.util.Map.Entry; //! gone Entry

/** Only this comment still needs {@link Map}. */
public class ImportsOfEveryKind {
    public static void main(String[] args) {
        double turn = 2 * PI;
        int most = MAX_VALUE;
        File file = null;
        Instant now = null;
        Map<Set<File>, Entry<?, ?>> index = null;
        Set<String> names = null;
        Object copy = names;
        System.out.println(Duration.ZERO + " " + java.util.Set.of());
    }
}
