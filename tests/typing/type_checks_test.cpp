#include <doctest/doctest.h>

#include "tests/support/check_typing.h"

namespace flowlens::testing {
namespace {

TEST_CASE("known types that do not fit are errors") {
    check_typing(R"(
        class A {
            void take(int n) {}
            String f(int n, long wide, List<String> words) {
                byte small = 200; //! type-mismatch
                Character letter = 65;
                n = wide; //! type-mismatch
                n += wide;
                List<Integer> numbers = words; //! type-mismatch
                Set<String> set = new ArrayList<>(); //! type-mismatch
                take("one"); //! type-mismatch
                take(1, 2); //! type-mismatch
                boolean b = !n; //! type-mismatch
                b = words == null || n == (Object) words;
                n[0] = 1; //! type-mismatch
                for (int each : n) {} //! type-mismatch
                return b ? "" : n; //! type-mismatch
            }
        })");
}

TEST_CASE("a name that nothing could declare is an error") {
    check_typing(R"(
        enum Side { LEFT }
        class A {
            void f(A other, Side side, String text) {
                other.absent = Side.RIGHT; //! unresolved-name; unresolved-name
                absent(); //! unresolved-name
                txet.length(); //! unresolved-name
                text.lenght(); //! unresolved-name
                switch (side) { case UP: } //! unresolved-name
            }
        })");
}

TEST_CASE("a name that a missing library or generated code could declare is no error") {
    check_typing(TypedSource(R"(
        import static org.absent.Assertions.*;
        class A {
            Generated made = Generated.create(R.id.name, org.absent.Tools.SIZE);
            void f(org.absent.Mode mode) {
                assertTrue(ANYTHING);
                switch (mode) { case FAST: }
                Runnable r = new Derived();
                new Derived().inherited(new Derived().field);
            }
        }
        class Derived extends org.absent.Base {}
    )"));
}

TEST_CASE("Lombok may add any member, to be used from any file") {
    check_typing(TypedSource({{"Data.java", R"(
        import lombok.*;
        @Value @Builder @lombok.extern.java.Log class Data { int size; void f() { log.info(""); val v = 1; } })"},
                              {"User.java", R"(
        class User { int n = new Data(1).getSize() + Data.builder().size(2).build().size; })"}},
                             test_library()));
}

}  // namespace
}  // namespace flowlens::testing
