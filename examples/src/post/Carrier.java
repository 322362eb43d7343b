package post;

/** A way to move a parcel. */
interface Carrier {
    int days(int distance);
}
