//! rules syntax-error uninitialized-use unresolved-name type-mismatch
import java.util.List;

class Certain {
    static class Point { int x; }

    int names(Point point, List<String> list) {
        { int gone = 1; }
        int a = gone; //! unresolved-name
        int b = point.y; //! unresolved-name
        list.frobnicate(); //! unresolved-name
        if (!(list instanceof java.util.ArrayList<String> array)) return array.size(); //! unresolved-name
        return array.size();
    }

    String types(long wide, List<String> list) {
        int narrow = wide; //! type-mismatch
        byte fits = 127;
        byte over = 128; //! type-mismatch
        Long boxed = 1; //! type-mismatch
        Character letter = 65;
        float rough = 1.0; //! type-mismatch
        if (narrow) return ""; //! type-mismatch
        int first = list.get(0); //! type-mismatch
        int nothing = null; //! type-mismatch
        narrow += 1.5;
        return narrow; //! type-mismatch
    }
}
