#include "analysis/models/annotations.h"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "analysis/models/entry_reader.h"
#include "analysis/models/words.h"

namespace flowlens {
namespace {

using model::Nullness;
using model::Slot;
using model::Term;

enum class Declared : uint8_t { Result, Parameter, Field };

bool is_named(const Annotation& annotation, std::initializer_list<std::string_view> simple_names) {
    return std::ranges::find(simple_names, annotation.simple_name) != simple_names.end();
}

/// The JDK has no such annotations, so its class files need not be searched for them.
bool is_in_compiled_jdk(const Symbol& member) {
    return !member.in_workspace() && member.owner->binary_name.starts_with("java.");
}

/// What one annotation says of the declaration that bears it, if it speaks of null at all.
std::optional<Nullness> stated_nullness(const Annotation& annotation) {
    if (is_named(annotation, {"Nullable", "CheckForNull", "NullableDecl", "NullableType", "NullAllowed"}))
        return Nullness::Nullable;
    if (is_named(annotation,
                 {"MonotonicNonNull", "PolyNull", "NullnessUnspecified", "UnknownNullability", "UnknownNullness"})) {
        return Nullness::Unknown;
    }
    if (!is_named(annotation, {"NonNull", "Nonnull", "NotNull", "NonNullDecl"})) return std::nullopt;
    // Bean Validation's @NotNull asks for a check, so the value is expected to be null at times.
    if (annotation.is("javax.validation.constraints.NotNull") ||
        annotation.is("jakarta.validation.constraints.NotNull"))
        return Nullness::Unknown;
    const AnnotationValue* when = annotation.value("when");
    if (!when || when->name == "ALWAYS") return Nullness::NonNull;
    return when->name == "MAYBE" || when->name == "NEVER" ? Nullness::Nullable : Nullness::Unknown;
}

/// Whether these annotations make that kind of declaration non-null by default, if they speak of it at all.
std::optional<bool> stated_default(const Annotations& annotations, Declared kind) {
    for (const Annotation& annotation : annotations) {
        if (is_named(annotation, {"NullUnmarked"})) return false;
        if (is_named(annotation, {"NullMarked"})) return true;
        // With a value, it is switched off or narrowed.
        if (is_named(annotation, {"NonNullByDefault", "NotNullByDefault"})) return annotation.elements.empty();
        if (kind == Declared::Parameter && is_named(annotation, {"ParametersAreNullableByDefault"})) return false;
        if (kind == Declared::Field ? is_named(annotation, {"NonNullFields"}) : is_named(annotation, {"NonNullApi"}))
            return true;
        if (kind == Declared::Parameter && is_named(annotation, {"ParametersAreNonnullByDefault"})) return true;
        if (kind == Declared::Result && is_named(annotation, {"ReturnValuesAreNonnullByDefault"})) return true;
    }
    return std::nullopt;
}

bool is_non_null_by_default(const ClassSymbol& owner, Declared kind) {
    for (const ClassSymbol* around = &owner; around; around = around->owner) {
        if (std::optional<bool> stated = stated_default(around->annotations(), kind)) return *stated;
    }
    return stated_default(owner.top_level().package_annotations(), kind).value_or(false);
}

/// `method` is the one that has the result or parameter, and null for a field.
Nullness nullness_of(const Symbol& member, const MethodSymbol* method, const Annotations& own, const Type* type,
                     Declared kind) {
    if (type->kind <= TypeKind::Void) return Nullness::Unknown;
    for (const Annotation& annotation : own) {
        if (std::optional<Nullness> stated = stated_nullness(annotation)) return *stated;
    }
    // A type variable may stand for a nullable type, and Void has no other value. Generated code has no annotations to
    // opt out with, and a local class may lie in a method that opts out.
    if (type->is(TypeKind::Variable) || is_class(type, "java.lang.Void") || member.has(Flag::Implicit) ||
        member.owner->is_local) {
        return Nullness::Unknown;
    }
    std::optional<bool> stated = method ? stated_default(method->annotations(), kind) : std::nullopt;
    return (stated ? *stated : is_non_null_by_default(*member.owner, kind)) ? Nullness::NonNull : Nullness::Unknown;
}

/// Reads `null`, `!null`, `true` or `false` as a fact about the slot.
std::optional<model::Fact> take_contract_value(Words& words, Slot slot) {
    Term value{Term::Value, slot};
    if (words.take("!")) {
        words.expect("null");
        return model::Fact{value, Operator::NotEqual, {Term::Null}};
    }
    if (words.take_word("null")) return model::Fact{value, Operator::Equal, {Term::Null}};
    if (words.take_word("true")) return model::Fact{value, Operator::Equal, {Term::Boolean, {}, 1}};
    if (words.take_word("false")) return model::Fact{value, Operator::Equal, {Term::Boolean, {}, 0}};
    return std::nullopt;
}

/// `this`, or `param1` for the first argument.
Slot read_contract_slot(Words& words, size_t arity) {
    if (words.take_word("this")) return Slot::receiver();
    words.expect("param");
    int64_t number = words.take_number().value_or(arity == 1 ? 1 : 0);
    if (number < 1 || std::cmp_greater(number, arity)) words.fail_expecting("a parameter");
    return Slot::argument(static_cast<size_t>(number - 1));
}

/// `null, _ -> false`
model::Case read_contract_case(Words& words, size_t arity) {
    model::Case read;
    for (size_t position = 0; position < arity; ++position) {
        if (position > 0) words.expect(",");
        if (auto condition = take_contract_value(words, Slot::argument(position))) {
            read.conditions.push_back(*condition);
        } else {
            words.expect("_");
        }
    }
    words.expect("->");
    Term result{Term::Value, Slot::result()};
    if (auto fact = take_contract_value(words, Slot::result())) {
        read.facts.push_back(*fact);
    } else if (words.take_word("fail")) {
        read.outcome = model::Outcome::Throws;
    } else if (words.take_word("new")) {
        read.facts.push_back({result, Operator::NotEqual, {Term::Null}});
    } else if (!words.take("_")) {
        read.facts.push_back({result, Operator::Equal, {Term::Value, read_contract_slot(words, arity)}});
    }
    return read;
}

}  // namespace

Nullness declared_nullness(const MethodSymbol& method) {
    if (is_in_compiled_jdk(method)) return Nullness::Unknown;
    return nullness_of(method, &method, method.annotations(), method.type().result, Declared::Result);
}

Nullness declared_nullness(const MethodSymbol& method, size_t parameter) {
    TypeList types = method.type().parameters;
    if (is_in_compiled_jdk(method) || parameter >= types.size()) return Nullness::Unknown;
    // Whatever the default, `equals` takes null.
    bool is_equals = method.name == "equals" && types.size() == 1;
    Nullness nullness =
        nullness_of(method, &method, method.parameter_annotations(parameter), types[parameter], Declared::Parameter);
    // `@Nullable Object... values` is usually meant of the elements.
    bool is_varargs = method.has(Flag::Varargs) && parameter + 1 == types.size();
    return (nullness == Nullness::NonNull ? is_equals : is_varargs) ? Nullness::Unknown : nullness;
}

Nullness declared_nullness(const FieldSymbol& field) {
    if (is_in_compiled_jdk(field)) return Nullness::Unknown;
    return nullness_of(field, nullptr, field.annotations(), field.type(), Declared::Field);
}

std::optional<MethodModel> declared_contract(const MethodSymbol& method) try {
    if (is_in_compiled_jdk(method) || method.arity > Slot::most_arguments) return std::nullopt;
    const Annotation* contract = method.annotations().find_simple("Contract");
    if (!contract) return std::nullopt;
    MethodModel declared;
    std::string text = contract->text().value_or("");
    for (Words words(text); !words.at_end();) {
        if (declared.cases.size() == most_model_cases) return std::nullopt;
        declared.cases.push_back(read_contract_case(words, method.arity));
        if (!words.take(";")) words.expect_end();
    }
    if (contract->boolean("pure").value_or(false)) {
        // A pure method may read what changes, such as a clock, so two calls need not agree.
        declared.effect = model::Effect::Reads;
    } else if (std::optional<std::string> mutates = contract->text("mutates"); mutates && *mutates == "this") {
        declared.effect = model::Effect::Limited;
        declared.changes.add(Slot::receiver());
    }
    return declared == MethodModel() ? std::nullopt : std::optional(std::move(declared));
} catch (const BadModel&) {
    return std::nullopt;
}

}  // namespace flowlens
