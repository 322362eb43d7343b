package post;

class Van implements Carrier {
    @Override
    public int days(int distance) {
        return distance / 400 + 1;
    }
}
