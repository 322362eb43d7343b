package post;

class Plane implements Carrier {
    @Override
    public int days(int distance) {
        return 1;
    }
}
