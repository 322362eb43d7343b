package post;

class Mistakes {
    int deadStore(int kilos) {
        int price = kilos * 100;
        price = kilos * 120;
        return price;
    }

    int unusedVariable(int kilos) {
        int grams = kilos * 1000;
        return kilos;
    }

    int redundantInitializer(boolean express) {
        int days = 0;
        if (express) days = 1;
        else days = 3;
        return days;
    }

    int constantCondition(int price) {
        int discount = 0;
        if (discount > 0) {
            price -= discount;
        }
        return price;
    }

    int unreachableCode(int price) {
        int zone = 2;
        switch (zone) {
            case 1:
                return price;
            default:
                return price * 2;
        }
    }

    int divisionByZero(int total) {
        int parcels = 0;
        return total / parcels;
    }

    int nullDereference(String address) {
        if (address == null) return address.length();
        return 0;
    }

    int repeatedExpression(int width, int depth) {
        int floor = width * depth;
        int lid = width * depth;
        return floor + lid;
    }

    int silenced(int kilos) {
        int grams = kilos * 1000; // flowlens-ignore unused-variable
        return kilos;
    }
}
