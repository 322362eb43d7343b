package post;

class Bike implements Carrier {
    @Override
    public int days(int distance) {
        return distance / 40 + 1;
    }
}
