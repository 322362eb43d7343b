//! rules syntax-error uninitialized-use unresolved-name type-mismatch
import java.lang.reflect.Proxy;

// Prints 1, 7 and 81.
class Proxies {
    interface Service { int port(int tries); }

    static class Real implements Service {
        public int port(int tries) {
            System.out.println(tries); //! value tries = ?
            return 80;
        }
    }

    @SuppressWarnings("unchecked")
    static <T> T wrap(T target) {
        Class<?> type = target.getClass();
        return (T) Proxy.newProxyInstance(type.getClassLoader(), type.getInterfaces(),
                                          (proxy, method, arguments) -> (int) method.invoke(target, 7) + 1);
    }

    public static void main(String[] args) {
        Service real = new Real();
        new Real().port(1);
        int answer = wrap(real).port(1); //! value answer = ?
        System.out.println(answer);
    }
}
