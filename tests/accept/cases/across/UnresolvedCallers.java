//! rules syntax-error uninitialized-use unresolved-name type-mismatch
import com.example.absent.Framework;
import com.example.absent.Listener;

class UnresolvedCallers {
    void maybeCalled(int code) {
        System.out.println(code); //! value code = ?
    }

    static class Handler implements Listener {
        public void fired(int code) {
            System.out.println(code); //! value code = ?
        }
    }

    void overloaded(int code) {
        System.out.println(code); //! value code = ?
    }

    void overloaded(String code) {}

    private void untouched(int code) {
        System.out.println(code); //! value code = 3
    }

    void calls(Framework framework) {
        maybeCalled(1);
        framework.lookUp().maybeCalled(2);
        new Handler().fired(1);
        overloaded(1);
        overloaded(framework.code());
        untouched(3);
    }
}
