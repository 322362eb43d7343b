//! precision points-to
import java.util.ServiceLoader;

class UnderPointsTo {
    interface Plugin {
        int take(int given);
    }

    static class First implements Plugin {
        public int take(int given) { return given - given; } //! value given = ?
    }

    static class Loaded implements Plugin {
        public int take(int given) { return 1; }
    }

    interface Sink {
        int take(int given);
    }

    static class Left implements Sink {
        public int take(int given) { return given; } //! value given = 1
    }

    static class Right implements Sink {
        public int take(int given) { return -given; } //! value given = 2
    }

    public static void main(String[] args) throws Exception {
        Plugin known = new First();
        int a = known.take(1); //! value a = 0
        Plugin made = (Plugin) Class.forName(args[0]).getDeclaredConstructor().newInstance();
        int b = made.take(2); //! value b = ?
        int c = ServiceLoader.load(Plugin.class).iterator().next().take(3); //! value c = ?
        Sink left = new Left();
        Sink right = new Right();
        int d = left.take(1) + right.take(2); //! value d = -1
        System.out.println(a + b + c + d);
    }
}
