package defaults;

class Bare {
    String text = "";
}
