package post;

public class Main {
    public static void main(String[] args) {
        Parcel letter = new Parcel();
        Parcel crate = new Parcel();
        letter.carrier = new Bike();
        crate.carrier = new Van();
        Carrier spare = new Train();

        // CHA finds four callees here. RTA drops Plane, VTA drops Train, and points-to drops Van.
        int days = letter.carrier.days(12);
        System.out.println(days + spare.days(args.length));
        System.out.println(Prices.total());
    }
}
