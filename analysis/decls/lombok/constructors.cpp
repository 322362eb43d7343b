// The constructors that Lombok generates, and the static factories in front of them.

#include <absl/strings/ascii.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "analysis/decls/lombok/member_maker.h"

namespace flowlens::lombok {
namespace {

class ConstructorMaker {
public:
    ConstructorMaker(MemberMaker& maker, const WrittenClass& written, std::span<const Property> fields)
        : maker_(maker), written_(written), fields_(fields) {}

    /// In Lombok's order, since an annotation that only implies a constructor gives way to one that is there.
    void add_all() {
        bool is_asked_for = has(Feature::NoArgsConstructor) || has(Feature::RequiredArgsConstructor) ||
                            has(Feature::AllArgsConstructor);
        if (has(Feature::SuperBuilder)) add_from_builder();
        if (has(Feature::Builder) && !is_asked_for && !maker_.has_constructor()) add(all_fields(), 0);
        bool may_imply = !is_asked_for && !has(Feature::Builder);
        if (has(Feature::Value) && may_imply) add_implied(all_fields(), Feature::Value);
        if (has(Feature::Data) && may_imply) add_implied(required_fields(), Feature::Data);
        if (has(Feature::NoArgsConstructor)) add_asked({}, Feature::NoArgsConstructor);
        if (has(Feature::RequiredArgsConstructor)) add_asked(required_fields(), Feature::RequiredArgsConstructor);
        if (has(Feature::AllArgsConstructor)) add_asked(all_fields(), Feature::AllArgsConstructor);
        if (has(Feature::UtilityClass)) add({}, Flag::Private);
        if (has(Feature::StandardException)) add_for_exception();
        bool is_data = has(Feature::Data) || has(Feature::Value);
        if (is_data && written_.config.extra_private_constructor && !written_.parts.superclass) add({}, Flag::Private);
    }

private:
    bool has(Feature feature) const { return static_cast<bool>(written_.uses[feature]); }

    std::vector<Property> all_fields() const {
        std::vector<Property> chosen(fields_.begin(), fields_.end());
        std::erase_if(chosen, [](const Property& field) { return !field.can_be_initialized(); });
        return chosen;
    }

    std::vector<Property> required_fields() const {
        std::vector<Property> chosen = all_fields();
        std::erase_if(chosen, [&](const Property& field) {
            return field.has_initializer || !(field.has(Flag::Final) || is_non_null(field));
        });
        return chosen;
    }

    /// Besides its own, Lombok heeds a list of other libraries' annotations that grows with its version. Those of Bean
    /// Validation are not on it.
    bool is_non_null(const Property& field) const {
        if (field.uses[Feature::NonNull]) return true;
        const Tree& tree = written_.tree;
        for (NodeId annotation : tree.children(tree.child(field.declaration))) {
            NodeId type = tree.is(annotation, Kind::Annotation) ? tree.child(annotation) : NodeId();
            std::string word = type ? absl::AsciiStrToLower(std::string(tree[type].name.text())) : "";
            if (word != "nonnull" && word != "notnull") continue;
            std::string name = imported_name(written_.file, tree, type);
            if (name.find(".validation.") != std::string::npos) continue;
            maker_.info.may_lack_constructors = true;
            // Through an import on demand, `NotNull` is most often Bean Validation's.
            if (name != "NotNull") return true;
        }
        return false;
    }

    NewMethod taking(std::span<const Property> fields, const Scope& scope) const {
        NewMethod method;
        for (const Property& field : fields) method.parameters.push_back({field.name, maker_.type_of(field, scope)});
        method.access = {.kind = FieldAccess::Construct, .fields = maker_.field_list(fields)};
        return method;
    }

    const MethodSymbol* add(std::span<const Property> fields, uint32_t access) const {
        // A record has its canonical constructor anyway.
        if (maker_.symbol.has(Flag::Record | Flag::Interface)) return nullptr;
        NewMethod constructor = taking(fields, *maker_.symbol.details->body_scope);
        constructor.flags = maker_.symbol.has(Flag::Enum) ? uint32_t{Flag::Private} : access;
        return maker_.add_method(constructor);
    }

    void add_factory(std::span<const Property> fields, uint32_t access, const std::string& name) const {
        const MethodSymbol* constructor = add(fields, Flag::Private);
        const Scope& scope = maker_.with_type_parameters(written_.parts.type_parameters);
        NewMethod factory = taking(fields, scope);
        factory.name = name;
        factory.flags = access | Flag::Static;
        factory.type_parameters = scope.type_parameters;
        factory.result = instance_of(maker_.types, maker_.symbol, scope.type_parameters);
        factory.access.callee = constructor;
        if (!constructor || constructor->is_written()) factory.access = {.callee = constructor};
        maker_.add_method(factory);
    }

    void add_asked(std::span<const Property> fields, Feature feature) const {
        std::optional<uint32_t> access = written_.uses[feature].access("access");
        std::string factory = written_.uses[feature].text("staticName").value_or("");
        if (access && factory.empty()) add(fields, *access);
        if (access && !factory.empty()) add_factory(fields, *access, factory);
    }

    void add_implied(std::span<const Property> fields, Feature feature) const {
        std::string factory = written_.uses[feature].text("staticConstructor").value_or("");
        if (!factory.empty()) {
            add_factory(fields, Flag::Public, factory);
        } else if (!maker_.has_constructor()) {
            add(fields, Flag::Public);
        }
    }

    void add_from_builder() const {
        std::vector<BuilderSource> builders = written_.builders();
        if (builders.empty() || !builders.front().is_super()) return;
        const Type* builder = builder_type(maker_, builders.front(), maker_.symbol.type_parameters());
        maker_.add_method({.name = {}, .flags = Flag::Protected, .parameters = {{maker_.intern("b"), builder}}});
    }

    void add_for_exception() const {
        std::optional<uint32_t> access = written_.uses[Feature::StandardException].access("access");
        NewParameter message{maker_.intern("message"), maker_.types.string()};
        NewParameter cause{maker_.intern("cause"), maker_.named_type("java.lang.Throwable")};
        for (const auto& parameters : {std::vector<NewParameter>(), {message}, {cause}, {message, cause}}) {
            maker_.add_method({.name = {}, .flags = access.value_or(Flag::Public), .parameters = parameters});
        }
    }

    MemberMaker& maker_;
    const WrittenClass& written_;
    std::span<const Property> fields_;
};

}  // namespace

void add_constructors(MemberMaker& maker, const WrittenClass& written, std::span<const Property> fields) {
    ConstructorMaker(maker, written, fields).add_all();
}

}  // namespace flowlens::lombok
