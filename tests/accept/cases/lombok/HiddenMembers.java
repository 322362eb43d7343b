//! rules syntax-error unresolved-name type-mismatch null-dereference
// A member that Lombok adds wins over one of the same name that is written further away.
import lombok.AllArgsConstructor;
import lombok.Getter;
import lombok.experimental.ExtensionMethod;
import lombok.extern.java.Log;

class HiddenMembers {
    interface Keyed {
        Object getKey();
    }

    static class Base {
        protected String log = "";

        int getSize() { return 1; }
    }

    @Log
    @Getter
    static class Entry extends Base implements Keyed {
        String key;
        int size, depth;

        int describe() {
            log.info(key);
            String narrower = getKey();
            int own = getDepth(); //! value own = ?
            int outer = limit(); //! value outer = 9
            return own + outer;
        }
    }

    static class Leaf extends Entry {
        int inherited() {
            int found = super.getSize(); //! value found = ?
            return found;
        }
    }

    static int getDepth() { return 5; }

    static int limit() { return 9; }

    @AllArgsConstructor
    static class Box {
        int size;

        Box(long wide) {} //! def wide

        static Box generated() { return new Box(1); } //! callees Box =

        static Box written() { return new Box(1L); } //! callees Box = wide
    }

    static int helped(boolean wanted) {
        if (wanted) {
            @lombok.experimental.Helper
            class Helpers {
                String limit() { return "none"; }

                int extra() { return 1; }
            }
            String text = limit();
            return text.length() + extra();
        }
        return 0;
    }

    static class Extensions {
        public static int plus(int number, int more) {
            return number + more; //! value more = ?
        }
    }

    @ExtensionMethod({Extensions.class, java.util.Objects.class})
    static class Extended {
        int add(int number) {
            return number.plus(2) + Extensions.plus(number, 3);
        }

        int onNull() {
            String text = null;
            text.toString();
            text.lenght(); //! unresolved-name
            return text.length(); //! null-dereference
        }
    }
}
