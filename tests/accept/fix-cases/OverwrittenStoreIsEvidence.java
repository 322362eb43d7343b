// A missing `break`, `else`, `+`, `this.` or `throw`, and a sum that nobody reads.
public class OverwrittenStoreIsEvidence {
    int size;

    OverwrittenStoreIsEvidence(int wanted) {
        int size = wanted; //! kept
        Exception tooSmall = new IllegalArgumentException(); //! kept
    }

    public static void main(String[] args) {
        int spare = 1; //! gone spare
        int days;
        switch (args.length) {
            case 0: days = 30; //! kept
            default: days = 31;
        }
        int rate;
        if (days > 30) rate = 2; //! kept
        rate = 1;
        int price = days * rate; //! kept
        price = 5;
        int sum = 0; //! kept
        for (String each : args) {
            sum += 1; //! kept
            System.out.println(each);
        }
        System.out.println(price + " " + new OverwrittenStoreIsEvidence(3).size);
    }
}
