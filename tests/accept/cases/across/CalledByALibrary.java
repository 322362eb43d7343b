//! rules syntax-error uninitialized-use unresolved-name type-mismatch
// Each method prints 1, then 2. The library is spelled out, with no import.
class CalledByALibrary {
    static class ByObject {
        private void log(int level) { System.out.println(level); } //! value level = ?
    }

    public static class ByClass {
        public static void log(int level) { System.out.println(level); } //! value level = ?
    }

    static class ByName {
        static void log(int level) { System.out.println(level); } //! value level = ?
    }

    public static void main(String[] args) throws Exception {
        new ByObject().log(1);
        org.apache.commons.lang3.reflect.MethodUtils.invokeMethod(new ByObject(), true, "log", 2);
        ByClass.log(1);
        org.apache.commons.lang3.reflect.MethodUtils.invokeStaticMethod(ByClass.class, "log", 2);
        ByName.log(1);
        var named = org.apache.commons.lang3.ClassUtils.getClass("CalledByALibrary$ByName");
        org.apache.commons.lang3.reflect.MethodUtils.getMatchingMethod(named, "log", int.class).invoke(null, 2);
    }
}
