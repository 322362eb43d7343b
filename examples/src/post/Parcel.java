package post;

class Parcel {
    Carrier carrier;
}
