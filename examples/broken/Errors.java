// This file does not compile: each method shows one error.
class Errors {
    int uninitializedUse(boolean express) {
        int days;
        if (express) days = 1;
        return days;
    }

    int syntaxError(int kilos) {
        int price = kilos * ;
        return price;
    }

    int unresolvedName(int kilos) {
        return kilo * 120;
    }

    int typeMismatch() {
        int stops = "three";
        return stops;
    }
}
