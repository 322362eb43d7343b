#include "analysis/models/annotations.h"

#include <doctest/doctest.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/models/call_model.h"
#include "tests/models/model_text.h"
#include "tests/support/typed_source.h"

namespace flowlens::testing {
namespace {

/// A sign for each field of `p.T`, and then for each method's result and parameters: `?` nullable, `!` non-null, `_`
/// unknown.
std::string nullness_signs(const std::string& source, const std::string& package_annotations = "") {
    TypedSource typed(
        {{"p/T.java", "package p; " + source}, {"p/package-info.java", package_annotations + " package p;"}},
        test_library());
    const ClassSymbol* symbol = typed.declarations->find_class("p.T");
    REQUIRE(symbol);
    if (!symbol->member_classes().empty()) symbol = symbol->member_classes().front();
    auto sign = [](model::Nullness nullness) { return std::string_view("_!?")[static_cast<size_t>(nullness)]; };
    std::string signs;
    for (const FieldSymbol* field : symbol->fields()) signs += sign(declared_nullness(*field));
    for (const MethodSymbol* method : symbol->methods()) {
        if (!method->is_written()) continue;
        (signs += ' ') += sign(declared_nullness(*method));
        for (size_t i = 0; i < method->arity; ++i) signs += sign(declared_nullness(*method, i));
    }
    return signs;
}

std::string contract_text(const std::string& elements) {
    TypedSource typed("class T { @Contract(" + elements +
                      ") static T f(T a, boolean b) { return a; } void m() { f(null, true); } }");
    auto body = typed.typed(typed.member_named("m"));
    CallModel found = model_of(*body, body->calls.begin()->first);
    CHECK(!found.is_exact);
    return found ? model_text(*found.model) : "none";
}

}  // namespace

TEST_CASE("a nullness annotation counts by its simple name") {
    CHECK(nullness_signs("class T { @Nullable T a; @x.y.NotNull T b; T c; @CheckForNull T f(@Nonnull T p, T q); }") ==
          "?!_ ?!_");
    CHECK(nullness_signs("class T { @Nonnull(when = When.MAYBE) T a; @Nonnull(when = When.UNKNOWN) T b; }") == "?_");
    CHECK(nullness_signs("import jakarta.validation.constraints.*; class T { @NotNull T a; }") == "_");
    CHECK(nullness_signs("class T { @Nullable int a; void f(@Nullable Object... all); }") == "_ __");
    CHECK(nullness_signs("import org.jspecify.annotations.*; class T { @Nullable T[] a; T @Nullable [] b; }") == "_?");
}

TEST_CASE("the nearest default applies where no annotation does") {
    CHECK(nullness_signs(
              "@NullMarked class T<E> { T a; @Nullable T b; E c; int d; T f(T p); @NullUnmarked T g(T p); }") ==
          "!?__ !! __");
    CHECK(nullness_signs("class T { T a; boolean equals(Object other); Void f(); }", "@NullMarked") == "! __ _");
    CHECK(nullness_signs("@NullUnmarked class T { class In { T a; @NullMarked T f(); } }", "@NullMarked") == "_ !");
    CHECK(nullness_signs("class T { T a; T f(T p); }", "@NonNullApi") == "_ !!");
    CHECK(nullness_signs("class T { T a; T f(T p); }", "@ParametersAreNonnullByDefault") == "_ _!");
}

TEST_CASE("a contract gives the cases of a model, and a wrong one gives none") {
    CHECK(contract_text(R"("null, _ -> null; !null, false -> fail; _, _ -> param1")") ==
          "$0 == null -> result == null; $0 != null && $1 == false -> throws; else -> result == $0");
    CHECK(contract_text(R"(value = "_, true -> !null", pure = true)") == "reads; $1 == true -> result != null");
    CHECK(contract_text(R"("null -> null")") == "none");
    CHECK(contract_text(R"("_, _ -> param3")") == "none");
    CHECK(contract_text("threading = SAFE") == "none");
}

}  // namespace flowlens::testing
