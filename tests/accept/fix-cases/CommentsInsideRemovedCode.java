import java.util./* in an import */BitSet; //! gone BitSet

public class CommentsInsideRemovedCode {
    public static void main(String[] args) {
        BitSet /* a */ spare /* b */ = // c
                null /* d */; //! gone spare
        int first = 1, // about the first
                second = 2; //! gone first =
        int width = // until it is known
                80; //! gone 80
        width = second;
        int height = 3 // before the semicolon
                ; System.out.println("same line"); //! gone height
        int sizes[] /* [] */ = new int[2]; //! gone [2]
        sizes = new int[width];
        System.out.println(sizes.length);
    }
}
