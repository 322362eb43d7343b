package post;

class Prices {
    static final int CENTS_PER_KILO = 120;

    static int volume() {
        int width = 6;
        int area = width * 7;
        int volume = area * 10;
        return volume;
    }

    // Each call keeps its own value.
    static int total() {
        int small = postage(2);
        int large = postage(5);
        int sum = small + large;
        return sum;
    }

    // A hover on `kilos` lists the values at its call sites.
    static int postage(int kilos) {
        return kilos * CENTS_PER_KILO + 50;
    }

    // The arithmetic is Java's own.
    static String label() {
        byte zone = 100;
        zone += 100;
        char shelf = 'A';
        shelf++;
        String label = shelf + "/" + zone;
        return label;
    }
}
