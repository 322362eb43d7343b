package post;

class Routes {
    static int length(int stops, int gap) {
        int step = 2;
        int total = stops * gap;
        int done = 0;
        while (done < stops) {
            total = total + step;
            done = done + 1;
        }
        return total;
    }

    static int parseStops(String text) {
        int stops = 1;
        try {
            stops = Integer.parseInt(text);
        } catch (NumberFormatException e) {
            System.err.println("not a number: " + text);
        }
        return stops;
    }
}
