#include "analysis/models/call_model.h"

#include <doctest/doctest.h>

#include <memory>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "analysis/ir/member_ir.h"
#include "analysis/models/model_file.h"
#include "analysis/models/models.h"
#include "tests/models/model_text.h"
#include "tests/support/typed_source.h"

namespace flowlens::testing {
namespace {

/// The model of the last call of that name in the method `m`, as text; `new` names a constructor. An exact one starts
/// with `exact: `.
std::string model_in_source(const std::string& source, std::string_view name, const std::string& own_models = "") {
    TypedSource typed(source);
    ModelFile own = read_model_file("version = 1\n" + own_models);
    REQUIRE(own.problems.empty());
    typed.declarations = std::make_shared<const Declarations>(
        std::vector<SourceUnit>{{FileId(0), "Test.java", typed.files.front()->outline}}, test_library(), typed.names,
        true, nullptr, nullptr, std::make_shared<const Models>(std::move(own.classes)));
    auto ir = lower_member(typed.typed(typed.member_named("m")));
    std::string text = "no such call";
    for (const Function& function : ir->functions) {
        for (const Instruction& instruction : function.instructions) {
            if (!instruction.is(Opcode::Call)) continue;
            const Node& node = ir->typed->tree()[instruction.node];
            const MethodSymbol* method = instruction.call().method;
            if ((node.kind == Kind::New ? "new" : method ? method->name.text() : node.name.text()) != name) continue;
            CallModel found = model_of(function, instruction);
            text = found ? (found.is_exact ? "exact: " : "") + model_text(*found.model) : "none";
        }
    }
    return text;
}

std::string model_in_code(const std::string& imports, const std::string& code, std::string_view name) {
    return model_in_source(
        imports + " class T { void m(String s, java.util.ArrayList<String> l) throws Exception { " + code + " } }",
        name);
}

bool says(const std::string& text, std::string_view clause) { return text.find(clause) != std::string::npos; }

}  // namespace

TEST_CASE("the model of a supertype covers its subtypes, and is exact only where no other code can run") {
    CHECK(model_in_code("", "s.length();", "length") == "exact: pure; ensures result == size(this)");
    CHECK(model_in_code("", "l.size();", "size") == "checks; ensures result == size(this)");
    CHECK(model_in_code("", "System.exit(1);", "exit") == "exact: else -> exits");
    std::string own = "final class L extends java.util.ArrayList<String> { public int size() { return -1; } }";
    CHECK(model_in_code(own, "new L().size();", "size") == "checks; ensures result == size(this)");
}

TEST_CASE("a namesake in a subclass has no model") {
    std::string own = "class L extends java.util.ArrayList<String> { String get(String key) { return key; } }";
    CHECK(model_in_code(own, "new L().get(s);", "get") == "none");
    CHECK(model_in_code(own, "new L().get(missing());", "get") == "none");
    CHECK(says(model_in_code(own, "new L().get(0);", "get"), "index-out-of-bounds"));
}

TEST_CASE("each kind of clause comes from the most specific entry that has it") {
    CHECK(says(model_in_code("", "l.add(s);", "add"),
               "changes this; ensures size(this) != 0 && size(this) == old size(this)+1; keeps $0"));
    CHECK(says(model_in_code("", "l.remove(0);", "remove"), "index-out-of-bounds"));
    CHECK(!says(model_in_code("", "l.remove(s);", "remove"), "index-out-of-bounds"));
    CHECK(model_in_code("", "new java.util.concurrent.ConcurrentLinkedDeque<String>().isEmpty();", "isEmpty") ==
          "reads");
    CHECK(says(model_in_code("import java.io.*;", "new PrintWriter(s);", "new"), "opens"));
    CHECK(!says(model_in_code("import java.io.*;", "new PrintWriter(System.out);", "new"), "opens"));
}

TEST_CASE("the array of a varargs method is not taken for one element") {
    CHECK(says(model_in_code("", "java.util.List.of(s);", "of"), "size(result) == 1"));
    CHECK(says(model_in_code("", "java.util.List.of(s.split(s));", "of"), "size(result) == size($0)"));
    CHECK(!says(model_in_code("", "java.util.Set.of(s.split(s));", "of"), "size(result)"));
}

TEST_CASE("hidden calls and method references have models, and an anonymous class has none") {
    CHECK(says(model_in_code("", "try (var in = new java.io.StringReader(s)) {}", "close"), "closes this"));
    CHECK(says(model_in_code("", "l.removeIf(java.util.Objects::isNull);", "isNull"), "tests $0"));
    CHECK(model_in_code("", "new java.util.ArrayList<String>() {};", "new") == "none");
}

TEST_CASE("a model matches by its written name where the jar is missing") {
    std::string blank = "pure; $0 == null -> result == true; size($0) == 0 -> result == true";
    std::string lang = "org.apache.commons.lang3";
    CHECK(model_in_code("import " + lang + ".StringUtils;", "StringUtils.isBlank(s);", "isBlank") == blank);
    CHECK(model_in_code("import " + lang + ".*;", "StringUtils.isBlank(s);", "isBlank") == blank);
    CHECK(model_in_code("", lang + ".StringUtils.isBlank(s);", "isBlank") == blank);
    CHECK(model_in_code("import static " + lang + ".StringUtils.isBlank;", "isBlank(s);", "isBlank") == blank);
    CHECK(model_in_code("import static " + lang + ".StringUtils.*;", "isBlank(s);", "isBlank") == blank);

    CHECK(model_in_code("import other.StringUtils;", "StringUtils.isBlank(s);", "isBlank") == "none");
    CHECK(model_in_code("import " + lang + ".*; import other.StringUtils;", "StringUtils.isBlank(s);", "isBlank") ==
          "none");
    CHECK(model_in_code("import static " + lang + ".StringUtils.*; import static other.A.isBlank;", "isBlank(s);",
                        "isBlank") == "none");
    CHECK(model_in_code("import " + lang + ".StringUtils;", "StringUtils.isBlank(s, s);", "isBlank") == "none");
}

TEST_CASE("a missing class is followed through variables, supertypes and chains") {
    CHECK(model_in_source("import org.slf4j.*; class T { Logger log; void m() { log.info(\"\"); } }", "info") ==
          "harmless");
    CHECK(model_in_code("import org.slf4j.LoggerFactory;", "var log = LoggerFactory.getLogger(s); log.warn(s);",
                        "warn") == "harmless");
    CHECK(model_in_source("class T extends junit.framework.TestCase { void m() { fail(); } }", "fail") ==
          "else -> throws");
    std::string guava = "import com.google.common.base.*; import com.google.common.collect.*;";
    CHECK(says(model_in_code(guava, "ImmutableList.of(s).get(0);", "get"), "index-out-of-bounds"));
    CHECK(says(model_in_code(guava, "Strings.nullToEmpty(s).trim().length();", "length"), "result == size(this)"));
    CHECK(says(model_in_code(guava, "Preconditions.checkNotNull(s).length();", "length"), "result == size(this)"));
    CHECK(says(model_in_code("", "missing().equals(s);", "equals"), "$0 == null -> result == false"));
}

TEST_CASE("the start of a fluent assertion throws where the rest would") {
    std::string assertj = "import static org.assertj.core.api.Assertions.*;";
    CHECK(model_in_code(assertj, "assertThat(s).as(\"s\").isNotNull().hasSize(2);", "assertThat") ==
          "checks; nonnull; $0 == null -> throws");
    CHECK(model_in_code(assertj, "assertThat(l.isEmpty()).isFalse();", "assertThat") ==
          "checks; nonnull; $0 == true -> throws");
    CHECK(model_in_code(assertj, "assertThat(s).isEqualTo(null);", "assertThat") == "checks; nonnull");
    CHECK(!says(model_in_code(assertj, "assertThat(s).extracting(\"x\").isNull();", "assertThat"),
                "$0 != null -> throws"));
    CHECK(model_in_code(assertj, "use(assertThat(s)).isNull();", "assertThat") == "checks; nonnull");

    std::string hamcrest = "import static org.hamcrest.MatcherAssert.*; import static org.hamcrest.Matchers.*;";
    CHECK(model_in_code(hamcrest, "assertThat(s, is(notNullValue()));", "assertThat") ==
          "checks; $0 == null -> throws");
    CHECK(model_in_code(hamcrest, "assertThat(\"why\", s, not(nullValue()));", "assertThat") ==
          "checks; $1 == null -> throws");
    CHECK(model_in_code(hamcrest, "assertThat(s, not(instanceOf(T.class)));", "assertThat") == "checks");
    CHECK(model_in_code(hamcrest, "assertThat(s, anyOf(nullValue(), is(s)));", "assertThat") == "checks");
}

TEST_CASE("the user's models come before the built-in ones") {
    std::string own = R"toml(
["java.lang.System"]
"getenv(name)" = "nonnull"
["p.Store.Reader"]
extends = "p.Base java.io.Closeable"
["p.Base"]
extends = "p.Store.Reader"
"find*" = "nullable"
["T"]
"check(ok)" = "asserts ok"
"ch*" = "pure"
)toml";
    auto in = [&](const std::string& code, std::string_view name) {
        return model_in_source(
            "import p.Store; class T { void check(boolean b) {} void m(Store.Reader r) {" + code + "} }", name, own);
    };
    CHECK(in("System.getenv(\"\");", "getenv") == "exact: pure; nonnull; dereferences $0; flows nothing");
    CHECK(in("r.findAll();", "findAll") == "nullable");
    CHECK(in("r.close();", "close") == "closes this");
    CHECK(in("check(true);", "check") == "$0 == false -> throws");
}

TEST_CASE("an annotation has a model of its own") {
    Models models(read_model_file("version = 1\n[\"p.Remote\"]\n\"@\" = \"source\"\n").classes);
    REQUIRE(models.of_annotation("p.Remote"));
    CHECK(model_text(*models.of_annotation("p.Remote")) == "source result");
    CHECK(!models.of_annotation("p.Other"));
}

TEST_CASE("threads that ask for one model get the same one" * doctest::test_suite("concurrency")) {
    TypedSource source("class T { void m(java.util.Stack<String> l) { l.add(\"\"); } }");
    auto ir = lower_member(source.typed(source.member_named("m")));
    std::vector<const MethodModel*> found(4);
    {
        std::vector<std::jthread> threads;
        threads.reserve(found.size());
        for (const MethodModel*& each : found) {
            threads.emplace_back([&] { each = model_of(*ir->typed, ir->typed->calls.begin()->first).model; });
        }
    }
    CHECK(found.front() != nullptr);
    CHECK(found == std::vector(found.size(), found.front()));
}

}  // namespace flowlens::testing
