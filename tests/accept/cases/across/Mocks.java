//! rules syntax-error uninitialized-use unresolved-name type-mismatch
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.spy;

// With Mockito this prints "0 0 9 3".
class Mocks {
    interface Service { int port(); }

    static class Real implements Service { public int port() { return 80; } }

    static class Clock { int hour() { return 12; } }

    static class Watched { int size() { return 1; } }

    static class Untouched { int size() { return 3; } }

    static Watched watched() {
        Watched watched = spy(new Watched());
        doReturn(9).when(watched).size();
        return watched;
    }

    static void show(Service service, Clock clock) {
        int mocked = service.port(); //! value mocked = ?
        int faked = clock.hour(); //! value faked = ?
        int stubbed = watched().size(); //! value stubbed = ?
        int real = new Untouched().size(); //! value real = 3
        System.out.println(mocked + " " + faked + " " + stubbed + " " + real);
    }

    public static void main(String[] args) { show(mock(Service.class), mock(Clock.class)); }
}
