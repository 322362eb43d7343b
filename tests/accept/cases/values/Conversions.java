//! rules syntax-error uninitialized-use unresolved-name type-mismatch
class Conversions {
    static void use(Object... values) {}

    void narrowing() {
        double huge = 1e30;
        int clamped = (int) huge; //! value clamped = 2147483647
        byte viaInt = (byte) huge; //! value viaInt = -1
        char wide = (char) -huge; //! value wide = '\u0000'
        long big = 16777217L;
        float rounded = big; //! value rounded = 1.6777216E7f
        double negativeZero = -0.0 * 1; //! value negativeZero = -0.0
        float infinite = (float) (huge * huge); //! value infinite = Float.POSITIVE_INFINITY
        long least = 1L << 63; //! value least = -9223372036854775808L
        double remainder = -5.5 % 2; //! value remainder = -1.5
        use(clamped, viaInt, wide, rounded, negativeZero, infinite, least, remainder);
    }

    void conditionalTypes() {
        boolean yes = true;
        int zero = 0;
        char x = 'x';
        String asChar = "" + (yes ? x : 0); //! value asChar = "x"
        String asInt = "" + (yes ? x : zero); //! value asInt = "120"
        String asDouble = "" + (yes ? 1 : 2.0); //! value asDouble = "1.0"
        use(asChar, asInt, asDouble);
    }

    void strings() {
        String none = null;
        String joined = none + 1 + 2; //! value joined = "null12"
        String summed = 1 + 2 + none + 'c' + 1.0f + 1e7; //! value summed = "3nullc1.01.0E7"
        String grown = "a";
        grown += 1 + 1;
        grown += null;
        use(joined, summed, grown); //! value grown = "a2null"
        String markup = "``` [a](b) </script>"; //! value markup = "``` [a](b) </script>"
        String equation = "a = b"; //! value equation = "a = b"
        String chinese = "中" + '文'; //! value chinese = "中文"
        use(markup, equation, chinese);
    }

    void identityOfStrings() {
        String a = "a";
        String built = a + "b";
        boolean same = built == "ab"; //! value same = ?
        use(same);
    }

    void orderOfEvaluation() {
        int i = 1;
        int mixed = i++ + i++ * ++i; //! value mixed = 9
        i = i++;
        use(i); //! value i = 4
        i += i = 10;
        use(i); //! value i = 14
        int j = 2;
        int product = j * (j = 5) + j; //! value product = 15
        use(mixed, product);
    }
}
