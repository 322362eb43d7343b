// Getters, setters and withers.

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "analysis/decls/lombok/member_maker.h"

namespace flowlens::lombok {
namespace {

/// The accessors of one field.
class FieldAccessors {
public:
    FieldAccessors(MemberMaker& maker, const WrittenClass& written, const Property& field)
        : maker_(maker), written_(written), field_(field) {}

    void add_getter() {
        std::optional<uint32_t> access = level(Feature::Getter, has(Feature::Data) || has(Feature::Value));
        std::optional<NewMethod> getter = start(access, Verb::Get, "", 0);
        if (!getter) return;
        getter->result = type();
        // A lazy getter runs the initializer, and the field holds its result in an AtomicReference.
        if (field_.uses[Feature::Getter].flag("lazy") != true) getter->access.kind = FieldAccess::Get;
        maker_.add_method(*getter);
    }

    void add_setter() {
        if (field_.has(Flag::Final)) return;
        std::optional<NewMethod> setter = start(level(Feature::Setter, has(Feature::Data)), Verb::Set, "", 1);
        if (!setter) return;
        if (style_.is_chained && !field_.has(Flag::Static)) setter->result = maker_.symbol.type();
        setter->parameters = {{field_.name, type()}};
        setter->access.kind = FieldAccess::Set;
        maker_.add_method(*setter);
    }

    void add_withers() {
        if (!field_.can_be_initialized()) return;
        if (std::optional<NewMethod> wither = start(level(Feature::With, false), Verb::With, "", 1)) {
            wither->result = maker_.symbol.type();
            wither->parameters = {{field_.name, type()}};
            wither->access.kind = FieldAccess::With;
            maker_.add_method(*wither);
        }
        if (std::optional<NewMethod> wither = start(level(Feature::WithBy, false), Verb::With, "By", 1)) {
            wither->result = maker_.symbol.type();
            wither->parameters = {{maker_.intern("transformer"), transformer_type()}};
            maker_.add_method(*wither);
        }
    }

private:
    bool has(Feature feature) const { return static_cast<bool>(written_.uses[feature]); }
    const Type* type() const { return maker_.type_of(field_, *maker_.symbol.details->body_scope); }

    /// The field's own annotation comes first, then its class's, then one that implies it, as `@Data` does.
    std::optional<uint32_t> level(Feature feature, bool is_implied) const {
        if (Use own = field_.uses[feature]) return own.access("value");
        if (!field_.is_of_instance() || (!has(feature) && !is_implied)) return std::nullopt;
        return written_.uses[feature].access("value");
    }

    /// All but the signature. Nothing if the accessor is not wanted, or a method stands in its way.
    std::optional<NewMethod> start(std::optional<uint32_t> access, Verb verb, const char* suffix, size_t arity) {
        if (!access) return std::nullopt;
        style_ = written_.accessor_style(field_);
        maker_.info.may_lack_members |= style_.is_merged || !has_plain_letters(field_.name.text());
        std::vector<std::string> names =
            accessor_names(verb, field_.name.text(), type()->is(TypeKind::Boolean), style_);
        auto is_taken = [&](const std::string& name) { return maker_.has_method(name + suffix, arity, true); };
        if (names.empty() || std::ranges::any_of(names, is_taken)) return std::nullopt;
        return NewMethod{.name = names.front() + suffix,
                         .flags = *access | (field_.flags & Flag::Static) | (style_.is_final ? Flag::Final : 0U),
                         .node = field_.node,
                         .access = {.fields = maker_.field_list({&field_, 1})}};
    }

    const Type* transformer_type() const {
        const Type* value = type();
        auto function = [&](const char* name, const TypeBuffer& arguments = {}) {
            return maker_.named_type(std::string("java.util.function.") + name, arguments);
        };
        if (value->is(TypeKind::Boolean)) return function("UnaryOperator", {maker_.types.boxed(value)});
        if (value->is(TypeKind::Long)) return function("LongUnaryOperator");
        if (value->is_integral()) return function("IntUnaryOperator");
        if (value->is_numeric()) return function("DoubleUnaryOperator");
        return function("Function", {maker_.types.wildcard(value, true), maker_.types.wildcard(value, false)});
    }

    MemberMaker& maker_;
    const WrittenClass& written_;
    const Property& field_;
    AccessorStyle style_;
};

}  // namespace

void add_accessors(MemberMaker& maker, const WrittenClass& written, std::span<const Property> fields) {
    for (const Property& field : fields) {
        FieldAccessors accessors(maker, written, field);
        accessors.add_getter();
        accessors.add_setter();
        accessors.add_withers();
    }
}

}  // namespace flowlens::lombok
