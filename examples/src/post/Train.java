package post;

class Train implements Carrier {
    @Override
    public int days(int distance) {
        return distance / 900 + 2;
    }
}
